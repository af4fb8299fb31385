/** A `Link` to a real cluster, through `cassandra-driver`. */
import type { ConnectionOptions } from 'node:tls';
import driver from 'cassandra-driver';
import type { Consistency, Link, LinkAnswer, LinkRequest } from '../../engine/index.ts';
import { CONSISTENCY_LEVELS } from '../../engine/index.ts';
import { refusalOf, whyNotConnected } from './failures.ts';
import type { Login } from './login.ts';
import { rowsOf } from './rows.ts';
import { addressText, type Target, unsafeForPassword } from './target.ts';

const { loadBalancing, reconnection, retry } = driver.policies;

/** Longer than any timeout of Cassandra's own, so that its answer, which says more, comes first. */
const ANSWER_MILLIS = 65_000;
const HANDSHAKE_MILLIS = 12_000;
const RECONNECT_MILLIS = 2000;

export interface DriverOptions {
  readonly login?: Login;
  readonly tls?: ConnectionOptions;
  /** By default, that of the node that was named. */
  readonly dc?: string;
}

class UnknownDc extends Error {}

/** Takes turns among the nodes of one data centre, and contacts no others. */
class LocalNodes extends loadBalancing.DCAwareRoundRobinPolicy {
  declare localDc: string;

  override init(client: driver.Client, hosts: driver.HostMap, callback: (error: Error) => void): void {
    const { controlConnection } = client as unknown as { controlConnection: { host: driver.Host } };
    this.localDc ??= controlConnection.host.datacenter;
    const known = [...new Set(hosts.values().map(({ datacenter }) => datacenter))];
    if (known.includes(this.localDc)) super.init(client, hosts, callback);
    else callback(new UnknownDc(`The cluster has no data centre “${this.localDc}”. It has ${known.join(', ')}.`));
  }
}

function codeOf(level: Consistency): number {
  return CONSISTENCY_LEVELS.indexOf(level);
}

export class DriverLink implements Link {
  /** In this protocol a keyspace belongs to a connection, so pages that use different ones cannot share a client. */
  private readonly inKeyspace = new Map<string, Promise<driver.Client>>();

  private constructor(
    private readonly client: driver.Client,
    private readonly target: Target,
    private readonly options: DriverOptions,
    readonly dc: string,
  ) {}

  /** Rejects with what to tell the user. */
  static async open(target: Target, options: DriverOptions): Promise<DriverLink> {
    const policy = new LocalNodes(options.dc as string);
    const { login, tls } = options;
    const address = addressText(target);
    const client = await connect([address], target, options, policy).catch((error) => {
      if (login?.withheldFrom) throw unsafeForPassword(login.withheldFrom);
      throw error instanceof UnknownDc ? error : new Error(whyNotConnected(error, address, { user: login?.user, tls }));
    });
    if (!login?.withheldFrom) return new DriverLink(client, target, options, policy.localDc);
    // The driver would carry on without those nodes, and the ring would show them as stopped.
    await client.shutdown();
    throw unsafeForPassword(login.withheldFrom);
  }

  async send(text: string, request: LinkRequest = {}): Promise<LinkAnswer> {
    const { consistency = 'LOCAL_ONE', serialConsistency = 'SERIAL', pagingState, coordinator } = request;
    const execute = (client: driver.Client): Promise<driver.types.ResultSet> =>
      client.execute(text, [], {
        consistency: codeOf(consistency),
        serialConsistency: codeOf(serialConsistency),
        fetchSize: request.pageSize,
        pageState: pagingState && Buffer.from(pagingState),
        readTimeout: ANSWER_MILLIS,
        traceQuery: request.trace,
        host: coordinator === undefined ? undefined : client.hosts.get(coordinator),
      });
    const result = await this.clientFor(request.keyspace)
      .then(execute)
      .catch((error) => Promise.reject(refusalOf(error)));
    const { warnings, traceId, queriedHost } = result.info;
    return { rows: rowsOf(result), warnings: warnings ?? [], traceId: traceId?.toString(), coordinator: queriedHost };
  }

  reaches(hostId: string): boolean | undefined {
    const host = this.client.hosts.values().find((each) => each.hostId?.toString() === hostId);
    return host?.datacenter === this.dc ? host.isUp() : undefined;
  }

  async close(): Promise<void> {
    const clients = [Promise.resolve(this.client), ...this.inKeyspace.values()];
    await Promise.allSettled(clients.map(async (client) => (await client).shutdown()));
  }

  private async clientFor(keyspace: string | undefined): Promise<driver.Client> {
    if (keyspace === undefined) return this.client;
    const { target, options, dc } = this;
    const known = this.inKeyspace.get(keyspace);
    if (known) return known;
    // The node that was named may have stopped since.
    const others = this.client.hosts.values().filter((host) => host.datacenter === dc && host.isUp());
    const contacts = [addressText(target), ...others.map(({ address }) => address)];
    const client = connect(contacts, target, options, new LocalNodes(dc), keyspace);
    this.inKeyspace.set(keyspace, client);
    client.catch(() => this.inKeyspace.delete(keyspace));
    return client;
  }
}

async function connect(
  contactPoints: string[],
  { port }: Target,
  { login, tls }: DriverOptions,
  policy: LocalNodes,
  keyspace?: string,
): Promise<driver.Client> {
  const client = new driver.Client({
    contactPoints,
    keyspace,
    protocolOptions: { port, maxVersion: driver.types.protocolVersion.v4 },
    authProvider: login,
    sslOptions: tls,
    socketOptions: { readTimeout: HANDSHAKE_MILLIS },
    policies: {
      loadBalancing: policy,
      retry: new retry.FallthroughRetryPolicy(),
      reconnection: new reconnection.ConstantReconnectionPolicy(RECONNECT_MILLIS),
    },
    applicationName: 'Ringside',
    isMetadataSyncEnabled: false,
    monitorReporting: { enabled: false },
  });
  try {
    await client.connect();
    return client;
  } catch (error) {
    await client.shutdown();
    throw error;
  }
}
