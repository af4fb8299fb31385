import { Cluster } from './cluster/cluster.ts';
import { ClusterState } from './cluster/state.ts';
import { CqlSession } from './cql/session.ts';
import { initialSchema } from './cql/system/index.ts';
import { viewMutations } from './cql/views/index.ts';
import { Archive } from './persist/archive.ts';
import { Journal } from './persist/journal.ts';
import type { Foundation } from './persist/snapshot.ts';
import type { Store } from './persist/store.ts';
import { seededRandom } from './random.ts';
import type { Topology } from './ring/model.ts';
import { defaultTopology } from './ring/topology.ts';

export const MAX_UNDO_STEPS = 100;

export interface DatabaseOptions {
  /** The same seed, clock and commands give the same state and the same generated ids. By default it is chosen at random. */
  readonly seed?: number;
  /** The host's time in milliseconds. */
  readonly now?: () => number;
  /** The nodes of a new database. By default there are six, on three racks. */
  readonly topology?: Topology;
}

/** A place in the journal, with the clock's last reading there. */
interface Moment {
  readonly position: number;
  readonly lastMicros: number;
}

interface Step {
  readonly label: string;
  readonly before: Moment;
  readonly after: Moment;
}

/** A simulated cluster, with its history and the place where it is saved. */
export class Database {
  readonly cluster: Cluster;
  private readonly foundation: Foundation;
  /** Kept only by a database that is saved, or that has taken a `step`. */
  private journal: Journal | undefined = undefined;
  private done: Step[] = [];
  private undone: Step[] = [];
  private savedVersion = -1;
  private saving: Promise<void> = Promise.resolve();

  private constructor(
    private readonly archive: Archive | undefined,
    { seed = Math.random() * 2 ** 53, now = Date.now, topology = defaultTopology() }: DatabaseOptions,
  ) {
    this.foundation = { systemSchema: initialSchema(), hostMillis: now };
    this.cluster = new Cluster(
      new ClusterState(this.foundation.systemSchema, topology, now),
      seededRandom(seed),
      viewMutations,
    );
  }

  static inMemory(options: DatabaseOptions = {}): Database {
    return new Database(undefined, options);
  }

  /** Opens what a store holds, or starts a new database in it. Rejects, and changes nothing, if it cannot be read. */
  static async open(store: Store, options: DatabaseOptions = {}): Promise<Database> {
    const archive = new Archive(store);
    const saved = await archive.load();
    const database = new Database(archive, options);
    database.journal = new Journal(database.cluster, database.foundation, saved);
    if (saved) {
      database.cluster.clock.lastMicros = saved.lastMicros;
      database.savedVersion = database.cluster.version;
    }
    return database;
  }

  /** A `strict` session refuses all that Cassandra does, the extras of Ringside's own shells included. */
  session({ strict = false }: { readonly strict?: boolean } = {}): CqlSession {
    return new CqlSession(this.cluster, strict);
  }

  /** Does what has fallen due on the clock, such as delivering hints. Returns whether anything had. */
  catchUp(): boolean {
    return this.cluster.catchUp();
  }

  /** Runs `work`. If it changes anything, that is one step to undo. */
  step<T>(label: string, work: () => T): T {
    const before = this.moment();
    try {
      return work();
    } finally {
      const after = this.moment();
      if (after.position !== before.position) {
        if (this.done.push({ label, before, after }) > MAX_UNDO_STEPS) this.done.shift();
        this.undone = [];
      }
    }
  }

  /** The labels of the steps that `undo` and `redo` would take. */
  get history(): { readonly undo: string | undefined; readonly redo: string | undefined } {
    return { undo: this.undoable()?.label, redo: this.redoable()?.label };
  }

  /** Returns whether there was a step to undo. */
  undo(): boolean {
    const step = this.undoable();
    if (!step) return false;
    if (!this.redoable()) this.undone = [];
    this.moveTo(step.before);
    this.undone.push(this.done.pop() as Step);
    return true;
  }

  redo(): boolean {
    const step = this.redoable();
    if (!step) return false;
    this.moveTo(step.after);
    this.done.push(this.undone.pop() as Step);
    return true;
  }

  /** Resolves once all that has been done so far is in the store. If it rejects, the next call tries all of it again. */
  commit(): Promise<void> {
    const save = (): Promise<void> => this.save();
    this.saving = this.saving.then(save, save);
    return this.saving;
  }

  private async save(): Promise<void> {
    const { journal, archive } = this;
    const { version } = this.cluster;
    if (!journal || version === this.savedVersion) return;
    journal.compact((this.done[0]?.before ?? journal).position);
    await archive?.save({ chapter: journal.seal(), ...this.moment() });
    this.savedVersion = version;
  }

  private moment(): Moment {
    this.journal ??= new Journal(this.cluster, this.foundation);
    return { position: this.journal.position, lastMicros: this.cluster.clock.lastMicros };
  }

  private undoable(): Step | undefined {
    const step = this.done.at(-1);
    return step && this.journal && step.before.position >= this.journal.earliest ? step : undefined;
  }

  /** Anything that happens after an undo, even the delivery of a hint, takes the place of what was undone. */
  private redoable(): Step | undefined {
    return this.journal?.rewound ? this.undone.at(-1) : undefined;
  }

  private moveTo({ position, lastMicros }: Moment): void {
    this.journal?.moveTo(position);
    this.cluster.clock.lastMicros = lastMicros;
  }
}
