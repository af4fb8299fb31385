import { invalid } from '../errors.ts';
import { inspectors, type Walk } from '../inspect/index.ts';
import { pack } from '../persist/file.ts';
import { type Copied, copyRows } from '../service/copy.ts';
import { Host } from '../service/host.ts';
import type * as Protocol from '../service/protocol.ts';
import { Runs, TURN_MILLIS } from '../service/runs.ts';
import { Service } from '../service/service.ts';
import { resumeSession } from '../service/session.ts';
import { CQL } from '../shells/cqlsh/language.ts';
import { Shell } from '../shells/index.ts';
import { harmless } from './admit.ts';
import type { Mirror, Overview } from './mirror.ts';
import { type PartitionQuestion, type RealPartition, readPartition } from './partition.ts';
import { type Passage, type Permissions, RealRun, shapeOf } from './run.ts';
import { type RealTrace, readTrace } from './trace.ts';

/** These follow from the ring and the schema. The others would show the mirror's empty storage as if it were the cluster's. */
const MIRRORED: ReadonlySet<Protocol.InspectName> = new Set([
  'catalog',
  'findKey',
  'hbaseTables',
  'loads',
  'nodes',
  'ring',
  'walk',
]);

/** What a page can ask only of a real cluster, beside the methods of `Client`. */
export type RealClient = Protocol.Replying<
  Pick<RealService, 'overview' | 'partition' | 'passage' | 'trace' | 'simulation'>
>;

/** All that one page can ask of a real cluster. Data comes from the cluster, and everything else from its mirror. */
export class RealService {
  private readonly id = crypto.randomUUID();
  private readonly shell: Shell;
  private readonly runs = new Runs<RealRun>(this.id);
  private assistant: Service | undefined;

  constructor(
    private readonly mirror: Mirror,
    private readonly permissions: Permissions,
    private readonly settings?: Protocol.SessionSettings,
  ) {
    // A coordinator that the page remembers is a node of some simulated cluster.
    this.shell = new Shell(resumeSession(mirror.database, settings && { ...settings, coordinator: undefined }));
  }

  /** An open page keeps asking this, which is what keeps the mirror fresh. */
  status(): Protocol.Status {
    this.mirror.refreshIfStale();
    const { keyspace, consistency, serialConsistency } = this.shell.session;
    return {
      keyspace,
      consistency,
      serialConsistency,
      coordinator: this.settings?.coordinator,
      tracing: this.settings?.tracing,
      version: `${this.id} ${this.mirror.version}`,
      storage: { state: 'saved' },
      undo: undefined,
      redo: undefined,
    };
  }

  inspect(name: Protocol.InspectName, args: never): unknown {
    if (!MIRRORED.has(name)) throw invalid('A real cluster does not reveal this.');
    return name === 'walk' ? this.walk(args) : this.local.inspect(name, args);
  }

  readonly advise: Service['advise'] = (name, args) => this.local.advise(name, args);
  readonly complete: Service['complete'] = (...args) => this.local.complete(...args);
  readonly help: Service['help'] = (...args) => this.local.help(...args);

  async review(...args: Parameters<Service['review']>): Promise<Protocol.ScriptReview> {
    const { statements, findings } = await this.local.review(...args);
    return { statements, findings: findings.map((finding) => ({ ...finding, fixes: harmless(finding.fixes) })) };
  }

  start(request: Protocol.RunRequest): Protocol.RunStarted {
    if ((request.language ?? 'cql') !== 'cql') throw invalid('A real cluster speaks only CQL.');
    const { mirror, shell, permissions } = this;
    return this.runs.start(request, CQL, (id, statements) => new RealRun(id, statements, mirror, shell, permissions));
  }

  async advance(id: string): Promise<Protocol.RunProgress> {
    const run = this.runs.get(id);
    const deadline = performance.now() + TURN_MILLIS;
    const briefs: Protocol.Brief[] = [];
    while (!run.finished && performance.now() < deadline) briefs.push(await run.next());
    return { briefs, files: [] };
  }

  outcome({ run, index }: Protocol.OutcomeRef): Protocol.Outcome {
    return this.runs.get(run).outcome(index);
  }

  async rows(ref: Protocol.OutcomeRef, start: number, end: number): Promise<Protocol.GridWindow> {
    const grid = await this.runs.get(ref.run).grid(ref.index, end);
    return { rows: grid.window(start, end), grid: shapeOf(grid), summary: this.outcome(ref).summary };
  }

  /** Only the rows that have been read, since the rest may be a whole table. */
  async copy({ run, index }: Protocol.OutcomeRef, format: Protocol.CopyFormat): Promise<Copied> {
    return copyRows(await this.runs.get(run).grid(index, 0), format);
  }

  overview(): Overview {
    return this.mirror.overview;
  }

  partition(question: PartitionQuestion): Promise<RealPartition | null> {
    return readPartition(this.mirror, question, this.shell.session.consistency);
  }

  passage({ run, index }: Protocol.OutcomeRef): Passage {
    return this.runs.get(run).passage(index);
  }

  async trace(ref: Protocol.OutcomeRef): Promise<RealTrace | null> {
    const { traceId } = this.passage(ref);
    return traceId === undefined ? null : readTrace(this.mirror, traceId);
  }

  /** A workspace file of a simulated cluster with these nodes, all running, and this schema. It holds no rows. */
  async simulation(page: unknown): Promise<Uint8Array<ArrayBuffer>> {
    return pack({ entries: await this.mirror.simulation().toEntries(), page }, 'file');
  }

  /** Beside each node's name goes its address, which is how operators and `nodetool getendpoints` know it. */
  private walk(selection: Protocol.InspectArgs<'walk'>): Walk | undefined {
    const { cluster } = this.mirror;
    const walk = inspectors.walk(cluster, selection);
    const steps = walk?.steps.map((step) => ({
      ...step,
      place: `${cluster.ring.node(step.node.id).address} · ${step.place}`,
    }));
    return walk && steps && { ...walk, steps };
  }

  /** The engine's own service on the mirror, in the keyspace that this page uses. */
  private get local(): Service {
    const { keyspace } = this.shell.session;
    if (!this.assistant || this.assistant.status().keyspace !== keyspace) {
      const settings = { ...this.status(), coordinator: undefined };
      this.assistant = new Service(new Host(this.id, this.mirror.database), settings);
    }
    return this.assistant;
  }
}
