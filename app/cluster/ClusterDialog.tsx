import { Plus, Trash2 } from 'lucide-react';
import { type FormEvent, type ReactNode, useId, useState } from 'react';
import type { ClusterPlan, ClusterShape } from '../../engine/index.ts';
import { useInspect } from '../client/useInspect.ts';
import { runCommand } from '../state/run.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { count } from '../ui/format.ts';
import { Tabs } from '../ui/Tabs.tsx';

const TABS = ['Shape', 'Paste nodetool ring'] as const;
const SHOWN_COMMAND_LENGTH = 240;

const PARTITIONERS = {
  Murmur3Partitioner: "Cassandra's default. It hashes each key, so neighbouring keys land far apart.",
  RandomPartitioner: 'The older default, which hashes each key with MD5.',
  ByteOrderedPartitioner: 'The key is its own token. Keys stay in order, and load is rarely even.',
};

interface ClusterDialogProps {
  readonly shape: ClusterShape;
  readonly onClose: () => void;
}

/** Writes a `:cluster` command, from a form or from a real cluster's `nodetool ring`, and runs it. */
export function ClusterDialog({ shape, onClose }: ClusterDialogProps): ReactNode {
  const form = useId();
  const [tab, setTab] = useState<(typeof TABS)[number]>('Shape');
  const [plan, setPlan] = useState<ClusterPlan>({
    partitioner: shape.partitioner,
    tokens: shape.tokens,
    dcs: shape.dcs,
  });
  const [pasted, setPasted] = useState('');
  const [refusal, setRefusal] = useState<string>();
  const { data, error } = useInspect(
    'clusterCommand',
    tab === 'Shape' ? { plan } : pasted.trim() ? { pasted } : undefined,
  );

  const apply = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    if (!data) return;
    const outcome = await runCommand(data.command);
    if (outcome?.error) setRefusal(outcome.error.message);
    else onClose();
  };
  const problem = error?.message ?? refusal;
  return (
    <Dialog
      title="Cluster"
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit" form={form} disabled={!data}>
            Replace the cluster
          </Button>
        </>
      }
    >
      <Tabs label="How to describe the cluster" tabs={TABS} value={tab} onChange={setTab} />
      <form id={form} className="cluster-form" onSubmit={apply} onChange={() => setRefusal(undefined)}>
        {tab === 'Shape' ? (
          <ShapeFields plan={plan} onChange={setPlan} />
        ) : (
          <label>
            Output of nodetool ring
            <textarea
              className="mono"
              rows={9}
              wrap="off"
              spellCheck={false}
              placeholder={'Datacenter: dc1\n==========\nAddress   Rack   Status  State   Load     Owns   Token\n…'}
              value={pasted}
              onChange={(event) => setPasted(event.target.value)}
            />
          </label>
        )}
      </form>
      {problem && (
        <p className="note bad" role="alert">
          {problem}
        </p>
      )}
      {data && (
        <div className="note">
          <code>
            {data.command.length > SHOWN_COMMAND_LENGTH
              ? `${data.command.slice(0, SHOWN_COMMAND_LENGTH)}…`
              : data.command}
          </code>
          <p className="muted">Your data is placed afresh on the new nodes. Undo brings the old ones back.</p>
        </div>
      )}
      {data?.unplaced.length ? (
        <p className="note warning">
          {count(data.unplaced.length, 'keyspace')} would have no replicas, for want of a data centre that it names:{' '}
          {data.unplaced.join(', ')}. Keep such a data centre, or alter the keyspace.
        </p>
      ) : null}
    </Dialog>
  );
}

function ShapeFields({
  plan,
  onChange,
}: {
  readonly plan: ClusterPlan;
  readonly onChange: (plan: ClusterPlan) => void;
}): ReactNode {
  const { dcs } = plan;
  const setDcs = (next: ClusterPlan['dcs']): void => onChange({ ...plan, dcs: next });
  const addDc = (): void => {
    let number = dcs.length + 1;
    while (dcs.some(({ name }) => name === `datacenter${number}`)) number++;
    setDcs([...dcs, { name: `datacenter${number}`, nodes: 3, racks: dcs[0].racks }]);
  };
  return (
    <>
      <div className="fields">
        <label className="grow">
          Partitioner
          <select
            value={plan.partitioner}
            onChange={(event) => onChange({ ...plan, partitioner: event.target.value as ClusterPlan['partitioner'] })}
          >
            {Object.keys(PARTITIONERS).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <NumberField label="Tokens a node" value={plan.tokens} onChange={(tokens) => onChange({ ...plan, tokens })} />
      </div>
      <p className="muted">
        {PARTITIONERS[plan.partitioner]} One token a node gives the classic ring of the textbooks.
      </p>
      {dcs.map((dc, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the name is being typed, so only the place is steady
        <fieldset key={at} className="fields" aria-label={`Data centre ${at + 1}`}>
          <label className="grow">
            Data centre
            <input
              required
              value={dc.name}
              onChange={(event) => setDcs(dcs.with(at, { ...dc, name: event.target.value }))}
            />
          </label>
          <NumberField label="Nodes" value={dc.nodes} onChange={(nodes) => setDcs(dcs.with(at, { ...dc, nodes }))} />
          <NumberField label="Racks" value={dc.racks} onChange={(racks) => setDcs(dcs.with(at, { ...dc, racks }))} />
          <Button
            variant="quiet"
            icon={Trash2}
            label={`Remove ${dc.name}`}
            disabled={dcs.length === 1}
            onClick={() => setDcs(dcs.toSpliced(at, 1))}
          />
        </fieldset>
      ))}
      <Button icon={Plus} onClick={addDc}>
        Add a data centre
      </Button>
    </>
  );
}

interface NumberFieldProps {
  readonly label: string;
  /** 0 shows as an empty field. */
  readonly value: number;
  readonly onChange: (value: number) => void;
}

function NumberField({ label, value, onChange }: NumberFieldProps): ReactNode {
  return (
    <label>
      {label}
      <input
        type="number"
        min={1}
        required
        value={value || ''}
        onChange={(event) => onChange(event.target.valueAsNumber || 0)}
      />
    </label>
  );
}
