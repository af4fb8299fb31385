import type { Cluster } from '../cluster/cluster.ts';
import type { CqlSession } from '../cql/session.ts';
import type { Database } from '../database.ts';
import { asRefusal, invalid } from '../errors.ts';
import { inspectTrace, type Selection } from '../inspect/index.ts';
import type { Language, LanguageShell, Outcome } from '../shells/index.ts';
import { type Scorecard, scoreDesign } from './design.ts';
import { mismatch } from './expectation.ts';
import type { Task } from './format.ts';

export interface Verdict {
  /** The first check of the goal that failed, and what it found. Absent if the goal is met. */
  readonly failed?: { readonly check: number; readonly hint: string; readonly found: string };
  readonly scorecard?: Scorecard;
}

/** How the setup left things. Checks start from its keyspace, wherever the learner has gone since. */
interface Stage {
  readonly keyspace: string | undefined;
  readonly cluster: Cluster;
}

/** Someone at work on a lesson's database. */
export class Sitting {
  /** @param shell The page gives its own, so that what the setup chooses, such as a keyspace, holds for the learner. */
  constructor(
    private readonly language: Language,
    private readonly database: Database,
    private readonly session: CqlSession = database.session(),
    private readonly shell: LanguageShell = language.open(session),
    private stage: Stage = { keyspace: undefined, cluster: database.cluster },
  ) {}

  /** Runs a lesson's setup, all of which must be accepted, and gives what the explorer should turn to. */
  setUp(script?: string): Selection {
    const { error, trace, touched } = this.run(script) ?? {};
    if (error) throw invalid(`Line ${error.line} of the setup was refused. ${error.message}`);
    const { keyspace, cluster } = this.session;
    this.stage = { keyspace, cluster: this.database.fork().cluster };
    const [table] = cluster.schema.keyspaces.get(keyspace ?? '')?.tables.keys() ?? [];
    return (trace && inspectTrace(cluster, trace).selection) ?? touched ?? { keyspace, table };
  }

  /** Runs a script as the page does: all of it. The outcome that counts is the first refusal, or else the last. */
  run(script = ''): Outcome | undefined {
    let shown: Outcome | undefined;
    for (const statement of this.language.statementsOf(script)) {
      const outcome = this.shell.run(statement, { trace: true });
      if (!shown?.error) shown = outcome;
    }
    return shown;
  }

  /** The same person at a copy of the database, where no file can be read or written. */
  fork(): Sitting {
    const { keyspace, consistency, serialConsistency, coordinator } = this.session;
    return this.at(this.database.fork(), { keyspace, consistency, serialConsistency, coordinator });
  }

  /**
   * Runs a task's checks in order on one copy, where they may write, stop nodes and skip time. So the state that was
   * reached decides, whatever the route, and being judged changes nothing.
   *
   * @param answer The learner's last statement, for a task that asks for one.
   */
  judge({ goal }: Task, answer?: string): Verdict {
    const { stage } = this;
    const learner = this.fork();
    const examiner = this.at(learner.database, { keyspace: stage.keyspace });
    let scorecard: Scorecard | undefined;
    const shortfall = ({ given, run, design, ...expected }: Task['goal'][number]): string | undefined => {
      if (design) {
        scorecard = scoreDesign(design, stage.cluster, learner.database.cluster, stage.keyspace);
        return scorecard.score < design.pass ? `It scores ${scorecard.score}, and needs ${design.pass}.` : undefined;
      }
      const refusal = examiner.run(given)?.error;
      if (refusal) return `It could not be tried. ${refusal.message}`;
      return mismatch(expected, run === undefined ? learner.run(answer) : examiner.run(run));
    };
    for (const [check, each] of goal.entries()) {
      let found: string | undefined;
      try {
        found = shortfall(each);
      } catch (error) {
        found = asRefusal(error).message;
      }
      if (found !== undefined) return { failed: { check, hint: each.hint, found }, scorecard };
    }
    return { scorecard };
  }

  private at(database: Database, settings: Partial<CqlSession>): Sitting {
    return new Sitting(this.language, database, Object.assign(database.session(), settings), undefined, this.stage);
  }
}
