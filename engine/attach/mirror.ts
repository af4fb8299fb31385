import type { Cluster } from '../cluster/cluster.ts';
import { startedNode } from '../cluster/node.ts';
import { Database } from '../database.ts';
import { withKeyspace } from '../schema/build.ts';
import { messageOf } from '../service/reply.ts';
import type { Link } from './link.ts';
import { type RealSchema, readSchema, rebuildSchema } from './schema.ts';
import { type Survey, survey } from './survey.ts';

/** The ring and the schema's version are read again so often, while a page is open. */
const FRESH_MILLIS = 5000;

export interface RealNode {
  readonly name: string;
  readonly address: string;
  readonly release: string;
  /** Whether this computer can reach it. Undefined if that is not tried. */
  readonly reached: boolean | undefined;
}

export interface Overview {
  readonly clusterName: string;
  readonly partitioner: string;
  readonly nodes: readonly RealNode[];
  /** What the cluster has and the mirror lacks, in words. */
  readonly omissions: readonly string[];
  /** Why the cluster could not be read the last time. All the rest is from before. */
  readonly trouble: string | undefined;
}

interface Reflection {
  readonly survey: Survey;
  readonly schema: RealSchema;
  /** With every node running. */
  readonly simulation: Database;
  readonly omissions: readonly string[];
}

function asText(data: unknown): string {
  return JSON.stringify(data, (_, value) =>
    value instanceof Map ? [...value] : typeof value === 'bigint' ? String(value) : value,
  );
}

/**
 * A simulated cluster with a real one's nodes, tokens and schema, and no data. Placement, planning and completion need no
 * more than that, so the engine answers for the real cluster as it does for its own.
 */
export class Mirror {
  readonly database = Database.inMemory();
  /** Rises whenever anything that a view shows may have changed. */
  version = 0;
  private readonly numbers = new Map<string, number>();
  private reflection!: Reflection;
  private shown!: Overview;
  private reading: Promise<void> = Promise.resolve();
  private staleAtMillis = 0;

  private constructor(readonly link: Link) {}

  /** Rejects if the cluster cannot be read. */
  static async of(link: Link): Promise<Mirror> {
    const mirror = new Mirror(link);
    await mirror.read();
    mirror.show(undefined);
    return mirror;
  }

  get cluster(): Cluster {
    return this.database.cluster;
  }

  get overview(): Overview {
    return this.shown;
  }

  /** The same nodes and schema, as a database of its own. */
  simulation(): Database {
    return this.reflection.simulation.fork();
  }

  /** Reads the cluster again. It never rejects: a failure shows in the overview. */
  refresh(): Promise<void> {
    this.staleAtMillis = Infinity;
    this.reading = this.reading.then(async () => {
      const before = this.reflection.simulation;
      const trouble = await this.read().then(() => undefined, messageOf);
      if (before !== this.reflection.simulation || asText(this.describe(trouble)) !== asText(this.shown))
        this.show(trouble);
      this.staleAtMillis = Date.now() + FRESH_MILLIS;
    });
    return this.reading;
  }

  refreshIfStale(): void {
    if (Date.now() >= this.staleAtMillis) void this.refresh();
  }

  private async read(): Promise<void> {
    const before: Reflection | undefined = this.reflection;
    const found = await survey(this.link, this.numbers);
    const isSameVersion = found.schemaVersion === before?.survey.schemaVersion;
    const schema = isSameVersion ? before.schema : await readSchema(this.link, found.coordinator);
    const isSameSchema = isSameVersion || asText(schema) === asText(before?.schema);
    if (isSameSchema && asText(found.topology) === asText(before.survey.topology)) {
      this.reflection = { ...before, survey: found };
      return;
    }
    const simulation = Database.inMemory({ topology: found.topology });
    this.reflection = { survey: found, schema, simulation, omissions: rebuildSchema(simulation.session(), schema) };
  }

  private describe(trouble: string | undefined): Overview {
    const { clusterName, topology, releases, omissions } = this.reflection.survey;
    return {
      clusterName,
      partitioner: topology.partitioner,
      nodes: topology.nodes.map(({ name, address, hostId }) => ({
        name,
        address,
        release: releases[hostId],
        reached: this.link.reaches(hostId),
      })),
      omissions: [...omissions, ...this.reflection.omissions],
      trouble,
    };
  }

  /** Adds what a simulated workspace should not inherit: the nodes out of reach, and the system keyspaces' replication. */
  private show(trouble: string | undefined): void {
    const { cluster } = this;
    this.shown = this.describe(trouble);
    cluster.restore(this.simulation().cluster.state);
    for (const { name, replication } of this.reflection.schema.keyspaces) {
      const keyspace = cluster.schema.keyspaces.get(name);
      if (keyspace?.system && replication)
        cluster.alterSchema(withKeyspace(cluster.schema, { ...keyspace, replication }));
    }
    for (const { id, hostId } of cluster.ring.nodes) {
      if (this.link.reaches(hostId) !== false) continue;
      cluster.apply({ kind: 'node', node: id, state: { ...startedNode(Date.now()), status: 'down' } });
    }
    this.version++;
  }
}
