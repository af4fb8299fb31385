import type { ReactNode } from 'react';
import type { CatalogTable, ImportRequest, KeyChoice, PlannedField } from '../../engine/index.ts';
import { KeyBadge } from '../ui/KeyBadge.tsx';
import { type Options, Select } from './Choice.tsx';

const LEFT_OUT = ['', 'Leave out'] as const;
const TYPES: Options = [
  ...'text int bigint varint float double decimal boolean date time timestamp duration uuid timeuuid inet blob list<text> set<text>'
    .split(' ')
    .map((type) => [type, type] as const),
  LEFT_OUT,
];
const ROLES: Options = [
  ['', 'Not in the key'],
  ['partition', 'Partition key'],
  ['ascending', 'Clustering ↑'],
  ['descending', 'Clustering ↓'],
];

function roleOf(choice: KeyChoice | undefined): string {
  if (choice?.kind !== 'clustering') return choice ? 'partition' : '';
  return choice.descending ? 'descending' : 'ascending';
}

/** Key columns come in the order in which they were picked. */
function withRole(key: readonly KeyChoice[], field: number, role: string): KeyChoice[] {
  const others = key.filter((choice) => choice.field !== field);
  const choice: KeyChoice = {
    field,
    kind: role === 'partition' ? 'partition_key' : 'clustering',
    descending: role === 'descending',
  };
  if (role === '') return others;
  return others.length < key.length ? key.map((own) => (own.field === field ? choice : own)) : [...key, choice];
}

interface FieldTableProps {
  readonly fields: readonly PlannedField[];
  readonly request: ImportRequest;
  /** Absent if the table is to be made. */
  readonly table: CatalogTable | undefined;
  readonly byName: boolean;
  readonly onChange: (change: Partial<ImportRequest>) => void;
}

/** A row for each field of the file: its type and its part in the key, or the column that it goes into. */
export function FieldTable({ fields, request: { choices, key }, table, byName, onChange }: FieldTableProps): ReactNode {
  const choose = (field: number, choice: string): void => onChange({ choices: { ...choices, [field]: choice } });
  const columnsFor = ({ match }: PlannedField): Options => [
    ...(table?.columns ?? []).filter(({ name }) => !byName || name === match).map(({ name }) => [name, name] as const),
    LEFT_OUT,
  ];
  return (
    <table className="file-table field-table" aria-label="Fields">
      <thead>
        <tr>
          <th>Field</th>
          <th>Values</th>
          <th>{table ? 'Column' : 'Type'}</th>
          <th>{table ? 'Type' : 'Key'}</th>
        </tr>
      </thead>
      <tbody>
        {fields.map((field, at) => {
          const { name, examples, distinct, column, type, remark } = field;
          const existing = table?.columns.find((each) => each.name === column);
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: two fields may have one name, so only the place tells them apart
            <tr key={at} className={table ? undefined : key.find((choice) => choice.field === at)?.kind}>
              <th scope="row" className="truncate" title={name}>
                {name}
              </th>
              <td className="field-values muted">
                <span className="mono truncate">{examples.join(' · ')}</span>
                <small>{distinct.toLocaleString('en')} distinct</small>
              </td>
              <td>
                {table ? (
                  <Select
                    label={`Column of ${name}`}
                    value={choices[at] ?? column}
                    options={columnsFor(field)}
                    onChange={(own) => choose(at, own)}
                  />
                ) : (
                  <Select
                    label={`Type of ${name}`}
                    value={choices[at] ?? type}
                    options={TYPES}
                    onChange={(own) => choose(at, own)}
                  />
                )}
              </td>
              <td className="truncate">
                {table ? (
                  <>
                    <code>{type}</code> <KeyBadge kind={existing?.kind} descending={existing?.descending} />
                  </>
                ) : (
                  <Select
                    label={`Key role of ${name}`}
                    value={roleOf(key.find((choice) => choice.field === at))}
                    options={ROLES}
                    disabled={column === ''}
                    onChange={(role) => onChange({ key: withRole(key, at, role) })}
                  />
                )}
              </td>
              {remark && <td className="field-remark">{remark}</td>}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
