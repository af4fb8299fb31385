import type { ReactNode } from 'react';
import { CONSISTENCY_LEVELS, type Consistency, type NodeSummary, type RingPicture } from '../../engine/index.ts';
import { percent } from '../ui/format.ts';

const MAX_MOVES_LISTED = 8;

export interface AvailabilityQuestion {
  readonly consistency: Consistency;
  /** A node, a rack (as `dc/rack`) or a data centre to suppose lost. */
  readonly without?: string;
}

interface AvailabilityProps {
  readonly question: AvailabilityQuestion;
  readonly onChange: (question: AvailabilityQuestion) => void;
  readonly nodes: readonly NodeSummary[];
  readonly unavailable: number;
  readonly problem: string | undefined;
}

/** Asks which ranges can answer at a level, now or after a failure, and gives the verdict in words. */
export function Availability({ question, onChange, nodes, unavailable, problem }: AvailabilityProps): ReactNode {
  const groups = {
    'Data centres': nodes.map(({ dc }) => dc),
    Racks: nodes.map(({ dc, rack }) => `${dc}/${rack}`),
    Nodes: nodes.map(({ name }) => name),
  };
  return (
    <div className="availability">
      <label>
        Level
        <select
          value={question.consistency}
          onChange={({ target }) => onChange({ ...question, consistency: target.value as Consistency })}
        >
          {CONSISTENCY_LEVELS.map((level) => (
            <option key={level}>{level}</option>
          ))}
        </select>
      </label>
      <label>
        Suppose we lose
        <select
          value={question.without ?? ''}
          onChange={({ target }) => onChange({ ...question, without: target.value || undefined })}
        >
          <option value="">nothing more</option>
          {Object.entries(groups).map(([label, names]) => (
            <optgroup key={label} label={label}>
              {[...new Set(names)].map((name) => (
                <option key={name}>{name}</option>
              ))}
            </optgroup>
          ))}
        </select>
      </label>
      <p className={`note ${problem ? 'warning' : unavailable > 0 ? 'bad' : 'good'}`} role="status">
        {problem ??
          (unavailable > 0
            ? `${percent(unavailable)} of the ring has too few live replicas for ${question.consistency}: the thick red ranges.`
            : `Every range has enough live replicas for ${question.consistency}.`)}
      </p>
    </div>
  );
}

/** Who gained and lost ranges when the cluster last changed. */
export function Moves({ moves, change }: Pick<RingPicture, 'moves' | 'change'>): ReactNode {
  const list = (verb: 'gained' | 'lost'): string => {
    const movers = moves.filter((move) => move[verb] > 0).sort((a, b) => b[verb] - a[verb]);
    const named = movers.slice(0, MAX_MOVES_LISTED).map((move) => `${move.node} ${percent(move[verb])}`);
    const rest = movers.length - named.length;
    return `${named.join(', ') || 'none'}${rest > 0 ? ` and ${rest} more` : ''}`;
  };
  return (
    <div className="note" role="status">
      {moves.length === 0 ? (
        'No range has changed hands. Add, move or decommission a node to see which do.'
      ) : (
        <>
          <p>The thick blue ranges changed replicas when {change}.</p>
          <p>
            <b>Gained:</b> {list('gained')}
          </p>
          <p>
            <b>Lost:</b> {list('lost')}
          </p>
        </>
      )}
    </div>
  );
}
