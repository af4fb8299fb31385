import { Cluster } from './cluster/cluster.ts';
import { ClusterState } from './cluster/state.ts';
import { CqlSession } from './cql/session.ts';
import { initialSchema } from './cql/system/index.ts';
import { viewMutations } from './cql/views/index.ts';
import { Archive, type Saved } from './persist/archive.ts';
import { firstChapter, Journal } from './persist/journal.ts';
import { RecordWriter } from './persist/record.ts';
import { type Foundation, restoreSnapshot, takeSnapshot } from './persist/snapshot.ts';
import { type Entries, MemoryStore, type Store } from './persist/store.ts';
import { damaged, reading } from './persist/unreadable.ts';
import { verifyChapter, verifyCluster } from './persist/verify.ts';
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
    const entries = await store.readAll();
    const database = new Database(archive, options);
    reading(() => database.resume(archive.load(entries)));
    return database;
  }

  /** Opens a copy of what `toEntries` gave, in memory. The entries may be anyone's, so all that they hold is checked. */
  static fromEntries(entries: Entries, options: DatabaseOptions = {}): Database {
    const database = new Database(undefined, options);
    reading(() => {
      const saved = new Archive(new MemoryStore()).load(entries);
      if (!saved) throw damaged('it holds no database');
      verifyChapter(saved.chapter);
      database.resume(saved);
      verifyCluster(database.cluster.state);
    });
    return database;
  }

  /** The present state, as a new store would hold it. Nothing that was undone is in it. */
  async toEntries({ pauseClock = false }: { readonly pauseClock?: boolean } = {}): Promise<Entries> {
    const { state, clock } = this.cluster;
    const chapter = firstChapter(state, this.foundation);
    const pause = new RecordWriter();
    if (pauseClock) pause.addChange({ kind: 'clock', state: clock.paused() });
    chapter.records = [pause.finish()];
    const store = new MemoryStore();
    await new Archive(store).save({ chapter, position: pause.length, lastMicros: clock.lastMicros });
    return store.readAll();
  }

  /** A copy in memory, with no history. Nothing that is done to either touches the other. */
  fork(): Database {
    const { foundation, cluster } = this;
    const copy = Database.inMemory({ seed: cluster.version, now: foundation.hostMillis });
    copy.cluster.restore(restoreSnapshot(takeSnapshot(cluster.state, foundation), foundation));
    copy.cluster.clock.lastMicros = cluster.clock.lastMicros;
    return copy;
  }

  /** Whether its store holds nothing of it yet. */
  get isNew(): boolean {
    return this.savedVersion < 0;
  }

  /** A `strict` session refuses all that Cassandra does, the extras of Ringside's own shells included. */
  session({ strict = false }: { readonly strict?: boolean } = {}): CqlSession {
    return new CqlSession(this.cluster, strict);
  }

  /** Does what has fallen due on the clock, such as delivering hints. Returns whether anything had. */
  catchUp(): boolean {
    return this.cluster.catchUp();
  }

  /**
   * Runs `work`. If it changes anything, that is one step to undo. Work that `continues` the step before it joins that
   * step, unless something else has happened in between.
   */
  step<T>(label: string, work: () => T, continues = false): T {
    const before = this.moment();
    try {
      return work();
    } finally {
      const after = this.moment();
      if (after.position !== before.position) {
        const last = this.done.at(-1);
        if (continues && last?.label === label && last.after.position === before.position) {
          this.done[this.done.length - 1] = { ...last, after };
        } else if (this.done.push({ label, before, after }) > MAX_UNDO_STEPS) this.done.shift();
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

  /** Makes all that has been done final. A database that is not saved then keeps no journal until its next `step`. */
  forgetHistory(): void {
    if (!this.journal) return;
    this.done.length = this.undone.length = 0;
    if (!this.archive) this.journal = this.cluster.journal = undefined;
  }

  /** Resolves once all that has been done so far is in the store. If it rejects, the next call tries all of it again. */
  commit(): Promise<void> {
    const save = (): Promise<void> => this.save();
    this.saving = this.saving.then(save, save);
    return this.saving;
  }

  private resume(saved: Saved | undefined): void {
    this.journal = new Journal(this.cluster, this.foundation, saved);
    if (!saved) return;
    this.cluster.clock.lastMicros = saved.lastMicros;
    this.savedVersion = this.cluster.version;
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
