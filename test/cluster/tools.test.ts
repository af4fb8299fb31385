import { describe, expect, it } from 'vitest';
import { Stage } from './stage.ts';

/** The ring on which the layouts below were taken from Cassandra 5.0.9. */
function shop() {
  const nodes = [1, 2, 3].map((n) => ({
    name: `n${n}`,
    address: `127.0.0.2${n}`,
    rack: `rack${n}`,
    tokens: [-11, -5, 1].map((start) => `${start + 2 * n}000000000000000000`),
  }));
  return new Stage().play(`
    :cluster ${JSON.stringify({ nodes })}
    CREATE KEYSPACE shop WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 2};
    CREATE TABLE shop.orders (customer text, n int, item text, PRIMARY KEY (customer, n));
  `);
}
const order = (n) => `INSERT INTO shop.orders (customer, n, item) VALUES ('ann', ${n}, 'item ${n}');`;
const lines = (stage, command) =>
  stage
    .output(command)
    .replace(/[0-9a-f]{8}-[0-9a-f-]{27}/g, 'x'.repeat(36))
    .split('\n');

describe('nodetool', () => {
  it('status gives effective ownership, unless the keyspaces differ', () => {
    const stage = shop().play(':stop n3\n:pause n2');
    expect(lines(stage, 'nodetool status')).toEqual([
      'Datacenter: datacenter1',
      '=======================',
      'Status=Up/Down',
      '|/ State=Normal/Leaving/Joining/Moving',
      '--  Address     Load     Tokens  Owns (effective)  Host ID                               Rack ',
      'UN  127.0.0.21  0 bytes  3       67.5%             xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx  rack1',
      'UN  127.0.0.22  0 bytes  3       67.5%             xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx  rack2',
      'DN  127.0.0.23  0 bytes  3       65.1%             xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx  rack3',
    ]);
    stage.play("CREATE KEYSPACE other WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};");
    expect(stage.output('nodetool status')).toContain('3       ?     ');
  });

  it('ring, describering and getendpoints place data as Cassandra did', () => {
    const stage = shop().play('nodetool getendpoints shop orders ann => 127.0.0.21 127.0.0.22');
    expect(lines(stage, 'nodetool ring shop').slice(3, 6)).toEqual([
      'Address          Rack        Status State   Load            Owns                Token                                       ',
      '                                                                                7000000000000000000                         ',
      '127.0.0.21       rack1       Up     Normal  0 bytes         67.47%              -9000000000000000000                        ',
    ]);
    expect(lines(stage, 'nodetool describering shop')).toContain(
      '\tTokenRange(start_token:7000000000000000000, end_token:-9000000000000000000, endpoints:[127.0.0.21, 127.0.0.22], rpc_endpoints:[127.0.0.21, 127.0.0.22], endpoint_details:[EndpointDetails(host:127.0.0.21, datacenter:datacenter1, rack:rack1), EndpointDetails(host:127.0.0.22, datacenter:datacenter1, rack:rack2)])',
    );
  });

  it('getendpoints takes the parts of a composite key with colons between', () => {
    const stage = shop().play(`
      CREATE TABLE shop.days (a text, b int, PRIMARY KEY ((a, b)));
      INSERT INTO shop.days (a, b) VALUES ('x y', -1);
      nodetool getendpoints shop days x  => invalid
    `);
    const replicas = stage.answer(`:replicas shop ${stage.answer('SELECT token(a, b) FROM shop.days;')}`);
    stage.play(`nodetool getendpoints shop days 'x y:-1' => ${replicas.replaceAll('n', '127.0.0.2')}`);
  });

  it("reports one node's own storage", () => {
    const stage = shop();
    for (const n of [1, 2, 3, 4, 5]) stage.play(`${order(n)}\nnodetool flush`);
    stage.play(`${order(6)}\nSELECT * FROM shop.orders WHERE customer = 'ann';\n:skip 90s`);
    expect(lines(stage, 'nodetool tablestats shop.orders').map((line) => line.trim())).toEqual(
      expect.arrayContaining([
        'SSTable count: 2',
        'Space used (live): 96',
        'Memtable switch count: 5',
        'Local read count: 1',
        'Local write count: 6',
      ]),
    );
    expect(lines(stage, 'nodetool -h n3 tablestats')).toContain('\t\tSSTable count: 0');
    expect(lines(stage, 'nodetool tablehistograms shop orders').at(-1)).toMatch(/^Max +NaN +NaN +2.00 +75 +4$/);
    expect(lines(stage, 'nodetool compactionhistory')[2]).toMatch(
      / shop +orders +2025-01-01T00:00:00.000 84 +75 +\{4:1\}/,
    );
    expect(stage.output('nodetool getsstables shop orders ann').match(/nb-\d/g)).toEqual(['nb-5', 'nb-6']);
    expect(lines(stage, 'nodetool info')).toEqual(
      expect.arrayContaining(['Load                   : 96 bytes', 'Uptime (seconds)       : 90']),
    );
    expect(lines(stage, 'nodetool gossipinfo')).toContain('  LOAD:0:96.0');
    expect(lines(stage.play(':stop n3'), 'nodetool describecluster')).toEqual(
      expect.arrayContaining([
        '\tdatacenter1 #Nodes: 3 #Down: 1',
        '\tshop -> Replication class: NetworkTopologyStrategy {datacenter1=2}',
      ]),
    );
  });

  it.each([
    ['nodetool snapshot', 'does not support nodetool snapshot'],
    ['nodetool constructor', 'does not support nodetool constructor'],
    ['nodetool stauts', 'Did you mean status?'],
    ['nodetool repair -dc east', 'does not support the option -dc'],
    ['nodetool flush shop order', 'Did you mean orders?'],
    ['nodetool flush system', 'no memtables or SSTables'],
    ['nodetool -h n9 flush', 'no node n9'],
    ['nodetool decommission', 'Choose it with -h'],
    ['nodetool removenode n2', 'n2 is alive'],
    ['nodetool -h n1 move 5', 'only a node with one token'],
    ['sstabledump shop.orders', 'No node has an SSTable'],
  ])('refuses %s', (line, message) => {
    expect(shop().run(line).error?.message).toContain(message);
  });
});

describe('sstabledump', () => {
  const dumped = (script) =>
    shop()
      .play(`
        USE shop;
        CREATE TABLE t (k text, c int, v text, s text STATIC, tags set<text>, m map<text, int>, PRIMARY KEY (k, c));
        ${script}
        :skip 2s
        nodetool flush
      `)
      .output('sstabledump t');
  const EARLY = '1970-01-01T00:00:00.000010Z';
  const NOW = '2025-01-01T00:00:00Z';

  it('has the real layout', () => {
    expect(dumped("DELETE v FROM t USING TIMESTAMP 10 WHERE k = 'a' AND c = 1;")).toBe(`[
  {
    "table kind" : "REGULAR",
    "partition" : {
      "key" : [ "a" ],
      "position" : 1
    },
    "rows" : [
      {
        "type" : "row",
        "position" : 1,
        "clustering" : [ 1 ],
        "cells" : [
          { "name" : "v", "deletion_info" : { "local_delete_time" : "${NOW}" },
            "tstamp" : "${EARLY}"
          }
        ]
      }
    ]
  }
]`);
  });

  it('shows statics, markers, expiry, elements and range tombstones, in stored order', () => {
    const [{ rows }] = JSON.parse(
      dumped(`
        INSERT INTO t (k, c, v, s, tags) VALUES ('a', 1, 'say "hi"', 'static', {'x'}) USING TIMESTAMP 10 AND TTL 1;
        UPDATE t USING TIMESTAMP 10 SET m['x'] = 1 WHERE k = 'a' AND c = 40;
        DELETE FROM t USING TIMESTAMP 10 WHERE k = 'a' AND c >= 10 AND c < 20;
        DELETE FROM t USING TIMESTAMP 11 WHERE k = 'a' AND c >= 20 AND c < 30;
      `),
    );
    expect(rows).toMatchObject([
      { type: 'static_block', cells: [{ name: 's', value: 'static', tstamp: EARLY, ttl: 1 }] },
      {
        liveness_info: { tstamp: EARLY, ttl: 1, expires_at: '2025-01-01T00:00:01Z', expired: true },
        cells: [
          { name: 'v', value: 'say "hi"' },
          { name: 'tags', deletion_info: { marked_deleted: '1970-01-01T00:00:00.000009Z', local_delete_time: NOW } },
          { name: 'tags', path: ['x'], value: '' },
        ],
      },
      { type: 'range_tombstone_bound', start: { type: 'inclusive', clustering: [10] } },
      { type: 'range_tombstone_boundary', start: { type: 'inclusive', clustering: [20] }, end: { type: 'exclusive' } },
      { type: 'range_tombstone_bound', end: { type: 'exclusive', clustering: [30] } },
      { clustering: [40], cells: [{ name: 'm', path: ['x'], value: 1, tstamp: EARLY }] },
    ]);
  });
});

describe('the output of nodetool ring', () => {
  const ringOf = (stage) =>
    stage.db.cluster.ring.nodes.map(({ address, dc, rack, tokens }) => ({ address, dc, rack, tokens }));
  const pasted = (text) => {
    const stage = new Stage();
    return { stage, error: stage.run(`:ring\n${text}\n:end`).error };
  };

  it.each(['murmur3', 'random', 'byteordered'])('gives back the same ring under %s', (partitioner) => {
    const original = new Stage().play(`:cluster east=4 west=7 tokens=3 partitioner=${partitioner}\n:stop n2`);
    const text = `$ nodetool ring\n${original.output('nodetool ring')}`.replaceAll('\n', '\r\n');
    const { stage, error } = pasted(text);
    expect(error).toBeNull();
    expect(ringOf(stage)).toEqual(ringOf(original));
    expect(stage.output('nodetool ring')).toBe(original.output('nodetool ring'));
  });

  it('may have ports, host names, long rack names, joining nodes or the columns of an old version', () => {
    const { stage } = pasted(`
      Address       DC    Rack        Status State   Load     Owns    Token
      10.0.0.2:7000 east  us-east-1a-rackUp     Normal  1.5 GB   50.00%  -5
      db.example    west  r1          Down   Leaving ?        ?       7
      10.0.0.9:7000 west  r1          Up     Joining 1 KB     ?       9`);
    expect(ringOf(stage)).toEqual([
      { address: '10.0.0.2', dc: 'east', rack: 'us-east-1a-rack', tokens: [-5n] },
      { address: '127.0.0.1', dc: 'west', rack: 'r1', tokens: [7n] },
    ]);
    expect(stage.output(':nodes')).toMatch(/db.example .* stopped/);
  });

  it('is refused if it is cut short, damaged or something else', () => {
    const text = shop().output('nodetool ring').trimEnd();
    expect(pasted(text.slice(0, text.lastIndexOf('\n'))).error?.message).toContain('cut short');
    expect(pasted(text.replace('-3000000000000000000', '-3E+18')).error?.message).toContain('not a whole row');
    expect(pasted(shop().output('nodetool status')).error?.message).toContain('output of nodetool status');
  });
});

describe('a colon command', () => {
  it.each([
    [':stpo n1', 'Did you mean :stop?'],
    [':__proto__', 'no command :__proto__'],
    [':stop', 'needs a node'],
    [':stop n1 rack9', 'no node, rack or data centre rack9'],
    [':skip 10', 'not a length of time'],
    [':skip -1s', 'only moves forward'],
    [':skip 99999999d', 'past the year'],
    [':set memtable_bytes 0', 'from 1 to'],
    [':replicas shop 1e3', 'not a token'],
    [':add n1', 'name n1 is given twice'],
    [':cluster 101', 'from 1 to 100'],
    [':cluster 3 tokens=257', 'from 1 to 256'],
    [':cluster {"nodes": []}', 'at least one node'],
    [':cluster {"nodes": [{"name": "a", "tokens": [9007199254740993]}]}', 'nodes.0.tokens.0 must be in quotes'],
    [':cluster {"nodes": [{"name": "a", "token": ["1"]}]}', 'nodes.0.token does not fit'],
    [':cluster {"partitioner": "Murmur2"}', 'no partitioner Murmur2'],
    [':cluster {"nodes": [{"name": "a", "address": "nowhere"}]}', 'nowhere'],
    [':cluster {nodes}', 'must be JSON'],
  ])('refuses %s, and changes nothing', (line, message) => {
    const stage = shop();
    const { version } = stage.db.cluster;
    expect(stage.run(line).error?.message).toContain(message);
    expect(stage.db.cluster.version).toBe(version);
  });

  it('prints a cluster in the form that builds it again', () => {
    const json = shop().output(':cluster');
    expect(new Stage().play(`:cluster ${json}`).output(':cluster')).toBe(json);
  });

  it('says what is available now, and after one more failure', () => {
    const stage = shop().play(':stop n3');
    const report = stage.output(':availability shop QUORUM');
    expect(report).toContain('34.9% of the ring is available (3 of 9 ranges)');
    expect(report).toMatch(/\(-7000000000000000000, -5000000000000000000\] +1 +2 +n3 n1/);
    expect(report).toMatch(/node n1 +0.0%\nnode n2 +0.0%\nnode n3 +34.9%/);
    expect(stage.output(':availability shop ONE without rack1')).toContain('67.5% of the ring');
  });
});
