import { Plus, X } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import * as v from 'valibot';
import { NATIVE } from '../../engine/index.ts';
import { useNote, writeNote } from '../scripts/notes.ts';
import { Button } from '../ui/Button.tsx';
import type { Design } from './design.ts';
import { ProposalDialog } from './Proposal.tsx';
import { useAdvice } from './useAdvice.ts';

const FieldSchema = v.object({
  id: v.number(),
  name: v.string(),
  type: v.string(),
  equal: v.optional(v.boolean()),
  range: v.optional(v.boolean()),
  order: v.optional(v.string()),
  unique: v.optional(v.boolean()),
});
const EntitySchema = v.object({ name: v.string(), fields: v.array(FieldSchema) });
type Field = v.InferOutput<typeof FieldSchema>;

const NOTE = 'entity being designed';
const EXAMPLE: v.InferOutput<typeof EntitySchema> = {
  name: 'orders',
  fields: [
    { id: 1, name: 'order_id', type: 'uuid', unique: true },
    { id: 2, name: 'customer', type: 'text', equal: true },
    { id: 3, name: 'placed_at', type: 'timestamp', range: true, order: 'desc' },
    { id: 4, name: 'total', type: 'decimal' },
  ],
};
const TYPES = [...Object.keys(NATIVE), 'set<text>', 'list<text>', 'map<text, text>'];

interface FieldRowProps {
  readonly field: Field;
  readonly number: number;
  readonly types: string;
  readonly onChange: (field: Field | undefined) => void;
}

function FieldRow({ field, number, types, onChange }: FieldRowProps): ReactNode {
  const called = field.name || `field ${number}`;
  const text = (key: 'name' | 'type', label: string, list?: string): ReactNode => (
    <td>
      <input
        className="mono"
        aria-label={`${label} of field ${number}`}
        autoCapitalize="none"
        spellCheck={false}
        list={list}
        value={field[key]}
        onChange={({ target }) => onChange({ ...field, [key]: target.value })}
      />
    </td>
  );
  const tick = (key: 'equal' | 'range' | 'unique', label: string): ReactNode => (
    <td>
      <input
        type="checkbox"
        aria-label={`${label} ${called}`}
        checked={field[key] ?? false}
        onChange={({ target }) => onChange({ ...field, [key]: target.checked })}
      />
    </td>
  );
  return (
    <tr>
      {text('name', 'Name')}
      {text('type', 'Type', types)}
      {tick('equal', 'Equal on')}
      {tick('range', 'Range on')}
      <td>
        <select
          aria-label={`Ordered by ${called}`}
          value={field.order ?? ''}
          onChange={({ target }) => onChange({ ...field, order: target.value })}
        >
          <option value="">–</option>
          <option value="asc">ASC</option>
          <option value="desc">DESC</option>
        </select>
      </td>
      {tick('unique', 'Unique by')}
      <td>
        <Button variant="quiet" icon={X} label={`Remove ${called}`} onClick={() => onChange(undefined)} />
      </td>
    </tr>
  );
}

/** An entity's fields and one way to ask for it. It is kept as it is typed, since one entity usually needs several tables. */
export function EntityDialog({
  design,
  onClose,
}: {
  readonly design: Design;
  readonly onClose: () => void;
}): ReactNode {
  const types = useId();
  const entity = useNote(NOTE, EntitySchema) ?? EXAMPLE;
  const setFields = (fields: Field[]): void => writeNote(NOTE, { ...entity, fields });
  // As in CQL, a name without quotes is in lower case.
  const fields = entity.fields
    .map((field) => ({ ...field, name: field.name.trim().toLowerCase() }))
    .filter(({ name }) => name !== '');
  const marked = (key: keyof Field): string[] => fields.filter((field) => field[key]).map(({ name }) => name);
  const name = entity.name.trim().toLowerCase();
  const advice = useAdvice('proposeForEntity', {
    keyspace: design.keyspace.name,
    entity: name,
    fields: fields.map(({ name, type }) => ({ name, type })),
    equal: marked('equal'),
    range: marked('range'),
    ordered: fields.flatMap(({ name, order }) => (order ? { name, descending: order === 'desc' } : [])),
    unique: marked('unique'),
  });
  const title = `${name.charAt(0).toUpperCase()}${name.slice(1)} by ${marked('equal').join(' and ')}`.replaceAll(
    '_',
    ' ',
  );
  const add = (): void =>
    setFields([
      ...entity.fields,
      { id: Math.max(0, ...entity.fields.map(({ id }) => id)) + 1, name: '', type: 'text' },
    ]);
  return (
    <ProposalDialog title="Design a table" query={{ title }} {...{ design, advice, onClose }}>
      <div className="model-entity">
        <label>
          Entity
          <input
            className="mono"
            autoCapitalize="none"
            spellCheck={false}
            value={entity.name}
            onChange={({ target }) => writeNote(NOTE, { ...entity, name: target.value })}
          />
        </label>
        <Button icon={Plus} aria-label="Add a field" onClick={add}>
          Field
        </Button>
        <table>
          <thead>
            <tr>
              {['Field', 'Type', 'Equal on', 'Range on', 'Ordered by', 'Unique by'].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {entity.fields.map((field, at) => (
              <FieldRow
                key={field.id}
                field={field}
                number={at + 1}
                types={types}
                onChange={(next) => setFields(entity.fields.toSpliced(at, 1, ...(next ? [next] : [])))}
              />
            ))}
          </tbody>
        </table>
        <datalist id={types}>
          {TYPES.map((type) => (
            <option key={type} value={type} />
          ))}
        </datalist>
      </div>
    </ProposalDialog>
  );
}
