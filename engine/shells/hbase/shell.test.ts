import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Database } from '../../database.ts';
import { inspectors } from '../../inspect/index.ts';
import { pack, unpack } from '../../persist/file.ts';
import { MemoryStore } from '../../persist/store.ts';
import { hbaseStrokeAt } from './highlight.ts';
import { HBASE } from './shell.ts';

const OPTIONS = { seed: 1, now: () => Date.UTC(2027, 0, 4) };
const PAGE = { offset: 0, limit: 100 };
const sample = (name) => readFileSync(new URL(`../../../public/samples/${name}`, import.meta.url), 'utf8');

function open(setUp = '', database = Database.inMemory(OPTIONS)) {
  const shell = HBASE.open(database.session());
  const runAll = (script, options?) =>
    [...HBASE.statementsOf(script)].map((statement) =>
      database.step(statement.text, () => shell.run(statement, options)),
    );
  const run = (script, options?) => runAll(script, options).at(-1);
  const output = (script) => {
    const outcomes = runAll(script);
    expect(outcomes.flatMap(({ error }) => error?.message ?? [])).toEqual([]);
    return outcomes
      .map((outcome) => outcome.output)
      .filter(Boolean)
      .join('\n');
  };
  output(setUp);
  return { database, cluster: database.cluster, shell, run, runAll, output };
}

/** From here on, each look at the time finds it so much later. */
function hurryTime(millis) {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += millis));
  onTestFinished(() => clock.mockRestore());
}

describe('work that would not end', () => {
  it.each([
    "i = 0; while i < 40 do put 't', i, 'f:a', i; i += 1 end",
    "for i in 1..40 do put 't', i, 'f:a', i end",
    "done = (1..8).select { true }.map { |i| 5.times { |j| put 't', i * 5 + j, 'f:a', j } }",
    "i = 0; loop do put 't', i, 'f:a', i; break if (i += 1) == 40 end",
  ])('can be left or taken up again between turns: %s', (loop) => {
    const { run, output } = open("create 't', 'f'");
    hurryTime(4);
    let outcome = run(loop, { inTurns: true });
    while (outcome.rest.done < 10) outcome = outcome.rest.run();
    expect(outcome.notices.join()).toMatch(/stopped after \d+ turns/);
    expect(outcome.rest.done).toBeLessThan(20);
    while (outcome.rest) outcome = outcome.rest.run();
    expect([outcome.error, outcome.notices.join().includes('stopped')]).toEqual([null, false]);
    expect(output("count 't'")).toBe('40 row(s)');
  });

  it('stops a loop of few but slow turns, and keeps what it did', () => {
    const { run, output } = open("create 't', 'f'");
    hurryTime(10_000);
    expect(run("1000.times { |i| put 't', i, 'f:a', i }").error.message).toMatch(/60 seconds/);
    expect(output("count 't'")).toBe('6 row(s)');
  });

  it('matches patterns on which a backtracking engine would take years', () => {
    const long = `${'a'.repeat(100)}-`;
    const { output } = open(`create '${long}', 'f'\nput '${long}', 'r', 'f:a', '${long}'`);
    expect(output(`count '${long}', FILTER => "ValueFilter(=, 'regexstring:^(a+)+$')"`)).toBe('0 row(s)');
    expect(output("list '(a|aa)*'")).toContain('0 row(s)');
  });

  it.each([
    ["list '(?!a).*'", /lookahead/],
    ["list '(a)\\1'", /references back/],
    ["list '[a-z&&[^b]]'", /classes inside classes/],
    ["list '[[:alpha:]]'", /classes inside classes/],
    ['a = [1]; 60.times { a = [a, a] }; puts a', /2,000,000 turns/],
    ["a = []; 1000.times { a << 'x' * 16_000_000 }", /new strings and arrays/],
    ['a = []; a << a; a.join', /levels in a value/],
  ])('refuses %s', (script, message) => expect(open().run(script).error.message).toMatch(message));
});

describe('commands on many tables', () => {
  const SET_UP = "create 'old1', 'f'; create 'old2', 'f'; create 'kept', 'f'; disable 'old1'";

  it('ask first, and carry on past a table that refuses', () => {
    const { output } = open(SET_UP);
    expect(output("drop_all 'old.*'\ny")).toMatch(/^old1\nold2\n\nDrop.*\n1 tables successfully dropped\n1 .*: old2$/);
    expect(output("disable_all 'old.*'\ny\ndrop_all 'old.*'\ny\nlist")).toMatch(/TABLE\nkept\n1 row\(s\)$/);
  });

  it.each(['n', 'list\ny'])('do nothing after %j', (reply) => {
    const { runAll, output } = open(SET_UP);
    runAll(`drop_all '.*'\n${reply}`);
    expect(output('list')).toContain('3 row(s)');
  });
});

it('takes the names that a pasted list printed for output', () => {
  const pasted = 'hbase(main):001:0> list\nTABLE\nemp\nstaff\n2 row(s) in 0.03 seconds\n\n=> ["emp", "staff"]\nstatus';
  expect([...HBASE.statementsOf(pasted)].map(({ text }) => text)).toEqual(['list', 'status']);
});

it.each([
  ['Stepping', 2],
  ['ConstantSizeRegion', 1],
  ['DisabledRegion', 1],
])('splits a first region early only under the stepping policy: %s', (policy, regions) => {
  const { cluster } = open(`create 't', {NAME => 'f', BLOCKSIZE => 1024}, MEMSTORE_FLUSHSIZE => 4096,
    SPLIT_POLICY => 'org.apache.hadoop.hbase.regionserver.${policy}SplitPolicy',
    CONFIGURATION => {'hbase.table.sanity.checks' => 'false'}\n600.times { |i| put 't', i, 'f:n', i }`);
  expect(cluster.state.hbase.tables.get('t').regions).toHaveLength(regions);
});

describe('how a command ran', () => {
  const SET_UP = `create 't', 'f', 'g', SPLITS => ['g', 'p']
    put 't', 'a', 'f:x', 1, 1; flush 't'; put 't', 'b', 'f:x', 2, 1; flush 't'
    put 't', 'a', 'f:x', 3, 2; put 't', 'h', 'f:x', 4; put 't', 'z', 'f:x', 5; deleteall 't', 'b', 'f:x'`;
  const stepsOf = (command) =>
    open(SET_UP)
      .run(command, { trace: true })
      .steps.map(({ node, text }) => `${node} ${text}`);

  it('follows a get to one server, past the files that cannot hold its row', () => {
    expect(stepsOf("get 't', 'a', 'f'")).toEqual([
      "shell Sends the request for 'a' straight to n1, which has the region before 'g'",
      "n1 Reads the MemStore and 1 file of the family 'f'. Bloom filters rule out 1 file",
      'n1 Passes over 1 version past the family’s limit',
      'n1 Returns 1 cell',
    ]);
  });

  it('shows that a filter walks every region, and a range only its own', () => {
    const walks = (options) => stepsOf(`scan 't', ${options}`).filter((step) => /Walks|Passes/.test(step));
    expect(walks(`FILTER => "RowFilter(=, 'binary:h')"`).filter((step) => step.includes('Walks'))).toEqual([
      'n1 Walks 2 rows in key order, and returns 0',
      'n2 Walks 1 row in key order, and returns 1',
      'n3 Walks 1 row in key order, and returns 0',
    ]);
    expect(walks("STARTROW => 'b', STOPROW => 'g'")).toEqual([
      'n1 Passes over 1 delete marker, 1 deleted cell',
      'n1 Walks 1 row in key order, and returns 0',
    ]);
  });

  it('tells of writes, flushes and compactions, and keeps only the start of a long loop', () => {
    expect(stepsOf("deleteall 't', 'z'").join('\n')).toMatch(/^shell.*n3.*\nn3 Adds a DeleteFamily.*'f'.*\n.*'g'.*$/);
    expect(stepsOf("flush 't'")[0]).toMatch(/^n1 Flushes the family 'f'.*2 cells in memory, 2 cells in a new file/);
    expect(stepsOf("major_compact 't'")[0]).toMatch(/from 2 cells in 2 files to 2 cells in 1 file/);
    expect(stepsOf("5000.times { |i| put 't', i, 'f:x', i }").slice(199)).toEqual([
      expect.stringContaining('Adds a new version'),
      'shell Goes on. The later steps are not recorded',
    ]);
  });
});

describe('the Ruby', () => {
  it.each([
    ['-7 / 2, -7 % 3, 2 ** 70, 7 / 2.0, -2 ** 2, 0x1F + 010', '-4 2 1180591620717411303424 3.5 -4 39'],
    [`'%-4s|%+03d|%.2f|%X' % ['a', 7, 2.5, 255]`, 'a   |+07|2.50|FF'],
    [`('az'..'bb').to_a, ('08'..'11').to_a.join`, 'az ba bb 08091011'],
    [`'éclair'.reverse, 'éclair'[0..1], 'abc'[-1], "a#{"b#{1 + 1}"}"`, 'rialcé éc c ab2'],
    ["Digest::MD5.hexdigest('a')[0, 4], java.lang.Long::MAX_VALUE - 7", '0cc1 9223372036854775800'],
    ['(1..9).select { |n| n.odd? }.map { |n| n * n }.last(2)', '49 81'],
  ])('works out %s', (expression, printed) => {
    expect(open().output(`puts ${expression}`).replaceAll('\n', ' ')).toBe(printed);
  });

  // The answers are JRuby 9.2's.
  it.each([
    ["'a,b,c,,'.split(',', 2)", '["a", "b,c,,"]'],
    ["'a,b,,'.split(',', -1)", '["a", "b", "", ""]'],
    ["'a,b,,'.split(',', 9)", '["a", "b", "", ""]'],
    ["' a  b c '.split(' ', 2)", '["a", "b c "]'],
    ["' a  b '.split(' ', -1)", '["a", "b", ""]'],
    ["'abc'.split('', 2)", '["a", "bc"]'],
    ["''.split(',', -1)", '[]'],
    ["['abc'.start_with?('x', 'a'), 'abc'.end_with?('x', 'c')]", '[true, true]'],
    ["{'a' => 1, 'b' => 2}.select { |k, v| v > 1 }", '{"b"=>2}'],
    ["{'a' => 1, 'b' => 2}.reject { |k, v| v > 1 }", '{"a"=>1}'],
    ['{[1] => 2}[[1]]', '2'],
    ['" \\x80a\\u00a0 \\n".b.strip.bytes', '[128, 97, 194, 160]'],
    ["['%+x' % -255, '%d' % 1e21, '%.2s' % 'éèa']", '["-ff", "1000000000000000000000", "éè"]'],
    ["['ab'.gsub('', '-'), 'ab'.sub('a', '<\\0>')]", '["-a-b-", "<a>b"]'],
    ['[1e15, 0.0001, 0.00001, 1.5e300]', '[1000000000000000.0, 0.0001, 1.0e-05, 1.5e+300]'],
  ])('gives for %s what Ruby does', (expression, inspected) => {
    expect(open().output(`x = ${expression}; p x`)).toBe(inspected);
  });

  // The real shell printed these, with a Took after each command. Off a terminal, `t.count` does not end that line.
  it.each([
    ["t = create 't', 'f'; t.put 'r', 'f:a', 1; puts t.count", '1 row(s)\n1'],
    ['puts "a\\n"; puts \'b\'', 'a\nb'],
    ["puts; puts 'b'", '\nb'],
    ["puts []; puts 'b'", '\nb'],
    ["puts nil; puts 'b'", '\nb'],
    ["printf('%d,', 1); printf('%d', 2); puts 'x'", '1,2x'],
    ["3.times { |i| print i, ' ' }", '0 1 2 '],
    ['x = p 5; puts x', '5\n5'],
    ['x = p 5, 6; p x', '5\n6\n[5, 6]'],
    ['p \'é\'; p "a\\n"; p "a\\\\b"', '"é"\n"a\\n"\n"a\\\\b"'],
    ['x = list_namespace; p x', 'NAMESPACE\ndefault\nhbase\n2 row(s)\nnil'],
  ])('prints what the real shell does for %s', (script, printed) => {
    expect(open().output(script)).toBe(printed);
  });

  it('inspects any bytes as a string that means them', () => {
    const { output } = open();
    const law = fc.property(fc.array(fc.constantFrom(0, 10, 27, 34, 35, 92, 123, 0x61, 0xc3, 0xa9, 0xff)), (bytes) => {
      const inspected = output(`p "${bytes.map((byte) => `\\x${byte.toString(16)}`).join('')}"`);
      expect(output(`puts ${inspected}.bytes.join(' ')`)).toBe(bytes.join(' '));
    });
    fc.assert(law, { seed: 1, numRuns: 200 });
  });

  it('has while, break and next, and a block keeps its variables to itself', () => {
    const { output, run } = open();
    expect(output('n = 0\nwhile true\n n += 1\n next if n < 3\n break\nend\nputs n')).toBe('3');
    expect(run('2.times { |i| inner = i }\nputs inner').error.exception).toBe('NameError');
  });

  it.each([
    ['def f\n 1\nend', /method definitions/],
    ["'a' =~ /a/", /regular expression literals/],
    ['[1, 3, 2].max(2)', /max takes no arguments/],
    ['[1, 2].first(-1)', /at least 0/],
    ["'%x' % -1", /negative number/],
    ['"\\xFFa".upcase', /not UTF-8/],
    ["'a'.constructor", /no method constructor/],
    ['Bytes.__proto__', /no method __proto__/],
    ['import org.apache.hadoop.hbase.client.Scan', /Java class .*Scan/],
    ["grant 'ann', 'R'", /does not have the command grant/],
    ['(1..10**12).each { }', /2,000,000 turns/],
    ['while true do end', /2,000,000 turns/],
    ["'a' * 10**10", /bytes in a string/],
    ['9 ** 9 ** 9', /bits in an integer/],
    [`${'['.repeat(5000)}${']'.repeat(5000)}`, /nested at most/],
    [`1${' + 1'.repeat(5000)}`, /nested at most/],
    [`1${'.abs'.repeat(5000)}`, /nested at most/],
    ['a = []; a << a; puts a.inspect', /levels in a value/],
  ])('refuses by name what it lacks or cannot afford (%#)', (script, reason) => {
    expect(open().run(script).error.message).toMatch(reason);
  });

  it('answers any jumble of its words with a result or a refusal, and never a fault', () => {
    const words =
      `put get scan count create alter deleteall incr split flush 't' 'f' 'f:q' "a#{ } { [ ] ( ) , , , => . .. 1 0 -1 2.5 nil x = + * % | do end if for in ; NAME FILTER COLUMN TIMERANGE SPLITS times each first join '`.split(
        ' ',
      );
    const { runAll, shell } = open("create 't', 'f'");
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...words), { maxLength: 9 }), (jumble) => {
        const text = jumble.join(' ');
        expect(runAll(text).filter(({ error }) => error?.code === 'server')).toEqual([]);
        shell.complete(text, text.length);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

describe('mistakes', () => {
  it.each([
    ["scan 'pest'", 'pest', "scan 'pets'"],
    ["sacn 'pets'", 'sacn', "scan 'pets'"],
    ['scan pets', 'pets', "scan 'pets'"],
    ["put 'pets', 'r', 'Info:a', 1", 'Info', "put 'pets', 'r', 'info:a', 1"],
    ["scan 'pets' {LIMIT => 1}", '{', "scan 'pets', {LIMIT => 1}"],
    ["scan 'pets', {limit => 1}", 'limit', "scan 'pets', {LIMIT => 1}"],
    [`scan 'pets', {FILTER => "Prefixfilter('r')"}`, 'Prefixfilter', `scan 'pets', {FILTER => "PrefixFilter('r')"}`],
    ["drop 'pets'", 'drop', "disable 'pets'\ndrop 'pets'"],
    ["create 'zoo:cats', 'f'", 'zoo', "create_namespace 'zoo'\ncreate 'zoo:cats', 'f'"],
  ])('%s is marked at %s, with a fix that runs', (script, word, fix) => {
    const { run, output } = open("create 'pets', 'info'");
    const { span, fixes } = run(script).error;
    expect([script.slice(span.start, span.end), fixes[0].statement]).toEqual([word, fix]);
    output(fix);
  });

  it('says when an option is dropped', () => {
    expect(open().run("create 't', 'f', VERSIONS => 3").notices.join()).toMatch(/VERSIONS was ignored/);
  });

  it('runs a pasted session without its prompts and output', () => {
    const pasted = `hbase(main):001:0> create ‘t’, ‘f’\nCreated table t\n=> Hbase::Table - t\nhbase(main):002:0> for i in 1..2 do\nhbase(main):003:1* put 't', i, 'f:a', i\nhbase(main):004:1> end\nTook 0.1 seconds\ncount 't'`;
    const outcomes = open().runAll(pasted);
    expect(outcomes.map(({ error, output }) => error ?? output)).toEqual(['', '', '2 row(s)']);
    expect(outcomes[0].notices.join()).toMatch(/prompts.*Curly/);
  });
});

describe('the editor’s help', () => {
  it.each([
    ['sc', 'scan'],
    ["scan '", 'pets'],
    ["put 'pets', 'r', '", 'info'],
    ["scan 'pets', {ST", 'STARTROW'],
    [`scan 'pets', {FILTER => "`, 'PrefixFilter'],
  ])('completes %s with %s', (text, label) => {
    expect(
      open("create 'pets', 'info'")
        .shell.complete(text, text.length)
        .options.map((option) => option.label),
    ).toContain(label);
  });

  it('checks a statement without running it', () => {
    const { shell, cluster } = open();
    const faults = [...HBASE.statementsOf("create 't', 'f'\nput 't', 'r'\nscan 't', {")].map(
      (each) => shell.check(each)?.message,
    );
    expect(faults).toEqual([undefined, expect.stringMatching(/too few/), expect.stringMatching(/ends/)]);
    expect(cluster.state.hbase.tables.size).toBe(0);
  });

  it('colours commands, strings, options and comments', () => {
    const line = "scan 't', LIMIT => 2 # two";
    expect([0, 5, 10, 19, 21].map((at) => hbaseStrokeAt(line, at, '').colour)).toEqual([
      'keyword',
      'string',
      'type',
      'literal',
      'comment',
    ]);
  });
});

describe('regions', () => {
  const SMALL =
    "{MEMSTORE_FLUSHSIZE => 4096, MAX_FILESIZE => 16384, CONFIGURATION => {'hbase.table.sanity.checks' => 'false'}}";

  it('flush, compact and split by size, and the balancer spreads them', () => {
    const { cluster, output } = open(
      `create 't', {NAME => 'f', BLOCKSIZE => 1024}, ${SMALL}\n3000.times { |i| put 't', '%05d' % i, 'f:q', i }`,
    );
    const servers = () => new Set(inspectors.regions(cluster, { table: 't' }).regions.map(({ server }) => server.name));
    expect(cluster.state.hbase.tables.get('t').regions.length).toBeGreaterThan(6);
    expect(servers().size).toBe(1);
    output('balancer');
    expect(servers().size).toBe(6);
    expect(output("count 't', 5000")).toBe('3000 row(s)');
  });

  it('are taken over when their server stops, until none is left', () => {
    const { output, run } = open("create 't', 'f'\nput 't', 'r', 'f:q', 'kept'\n:stop n1");
    expect(output("locate_region 't', 'r'")).not.toContain('n1:');
    expect(output("get 't', 'r'")).toContain('kept');
    expect(run(":stop all\nget 't', 'r'").error.message).toMatch(/No region server/);
  });

  it('merge by the names that list_regions gives', () => {
    const { output } = open("create 't', 'f', SPLITS => ['g', 'p']\n%w[a h q].each { |k| put 't', k, 'f:q', k }");
    const [first, second] = output("list_regions 't'").match(/[\da-f]{32}/g);
    expect(output(`merge_region '${first}', '${second}'\nget_splits 't'\ncount 't'`)).toBe(
      'Total number of splits = 2\np\n3 row(s)',
    );
  });

  it.each(['ROW', 'ROWCOL'])('give what a map would, whatever is flushed, compacted or split (%s filter)', (bloom) => {
    const key = fc.constantFrom('a', 'b', 'c', 'd');
    const step = fc.tuple(
      fc.constantFrom('put', 'put', 'put', 'column', 'row', 'flush', 'compact', 'major_compact', 'split'),
      key,
      key,
    );
    fc.assert(
      fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
        const { run, output } = open(`create 't', {NAME => 'f', BLOOMFILTER => '${bloom}'}`);
        const model = new Map();
        for (const [i, [kind, row, qualifier]] of steps.entries()) {
          const commands = {
            put: `put 't', '${row}', 'f:${qualifier}', ${i}`,
            column: `deleteall 't', '${row}', 'f:${qualifier}'`,
            row: `deleteall 't', '${row}'`,
            split: `split 't', '${row}'`,
          };
          run(commands[kind] ?? `${kind} 't'`);
          if (kind === 'put') model.set(row + qualifier, `${i}`);
          if (kind === 'column') model.delete(row + qualifier);
          if (kind === 'row') for (const each of 'abcd') model.delete(row + each);
        }
        const values = (script) => output(script).match(/(?<=value=)\d+/g) ?? [];
        const expected = [...model.keys()].sort().map((name) => model.get(name));
        expect(values("scan 't'")).toEqual(expected);
        expect(values("scan 't', REVERSED => true").sort()).toEqual(expected.toSorted());
        expect(values(`for r in 'a'..'d' do for q in 'a'..'d' do get 't', r, "f:#{q}" end end`)).toEqual(expected);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe('saving and undo', () => {
  const everything = ({ output, cluster }) => [
    output(
      `list_namespace\nlist_snapshots\nlist.each { |t| describe t; get_splits t; scan t, {RAW => true, VERSIONS => 9} }`,
    ),
    inspectors.stores(cluster, { table: 'buoys', row: 'north#skua' }),
    inspectors.regions(cluster, { table: 'salted' }).regions.map(({ reads, ...saved }) => saved),
  ];
  const MORE = `create_namespace 'n', {'a' => 'b'}\nsnapshot 'buoys', 's'\nclone_snapshot 's', 'n:copy'\nsplit 'salted', '25'
    put 'buoys', "\\xFF", 'sea:', 'far', 2 ** 60\nput 'buoys', 'x', 'sea:q', 'brief', {TTL => 9000}\nincr 'buoys', 'x', 'sea:n'`;

  it.each([
    ['its journal', ''],
    [
      'a snapshot',
      "20000.times { put 'by_time', 'r', 'sea:q', 'x' * 50, 5 }\nflush 'by_time'\nput 'by_time', 's', 'sea:q', 1",
    ],
  ])('a database reopens and is imported as it was, from %s', async (_, churn) => {
    const store = new MemoryStore();
    const first = open(`${sample('buoys.hbase')}\n${MORE}\n${churn}`, await Database.open(store, OPTIONS));
    await first.database.commit();
    expect([...store.entries.keys()].some((key) => key.startsWith('block/'))).toBe(churn !== '');
    first.output("put 'buoys', 'y', 'sea:q', 'after'");
    await first.database.commit();
    const second = open('', await Database.open(store, OPTIONS));
    const file = await pack({ entries: await first.database.toEntries(), page: null }, 'file');
    const imported = open('', await Database.fromEntries((await unpack(new Blob([file]), 'file')).entries, OPTIONS));
    expect(everything(imported)).toEqual(everything(first));
    expect(everything(second)).toEqual(everything(first));
    const next = "put 'buoys', 'z', 'sea:q', 1\nget 'buoys', 'z'";
    expect(second.output(next)).toBe(first.output(next));
  });

  it('takes back each change, and puts it back', () => {
    const client = open(sample('buoys.hbase'));
    const changes = [
      ...MORE.split('\n'),
      "major_compact 'buoys'",
      "truncate 'salted'",
      "alter 'buoys', 'delete' => 'sea'",
      "disable 'by_time'; drop 'by_time'",
    ];
    for (const change of changes) {
      const before = everything(client);
      client.output(change);
      const after = everything(client);
      expect(after).not.toEqual(before);
      client.database.undo();
      expect(everything(client)).toEqual(before);
      client.database.redo();
      expect(everything(client)).toEqual(after);
    }
  });
});

describe('the inspectors', () => {
  it('give each stored version of a cell its fate and place', () => {
    const { cluster, output } = open(sample('buoys.hbase'));
    const { versions } = inspectors.versions(cluster, {
      table: 'buoys',
      row: 'north#fulmar',
      family: 'sea',
      qualifier: 'wave_m',
    });
    expect(versions.map(({ value, fate, file }) => `${value} ${fate} ${file ? 'file' : 'memory'}`)).toEqual([
      ' marker memory',
      '99 deleted memory',
      '3.3 newest memory',
      '2.7 live memory',
      '2.4 live file',
      '1.9 surplus file',
    ]);
    output(sample('buoys-queries.hbase'));
  });

  it('page through rows across regions, with the columns that those rows have', () => {
    const { cluster } = open(sample('buoys.hbase'));
    const page = inspectors.sparse(cluster, { table: 'buoys', row: 'west#shag', offset: 2, limit: 2 });
    expect(page).toMatchObject({ total: 5, selected: 4 });
    expect(page.columns.map(({ label }) => label)).toEqual(['colour', 'depth_m', 'ice', 'temp_c']);
    expect(page.items.map(({ cells }) => cells.map((cell) => cell?.value ?? '').join())).toEqual([
      ',240,thin,',
      'green,,,14.5',
    ]);
    expect(inspectors.sparse(cluster, { table: 'none', ...PAGE })).toBeNull();
  });

  it('estimate that repeated values compress, and random ones hardly', () => {
    const { cluster } = open(`create 't', {NAME => 'a', COMPRESSION => 'GZ'}, {NAME => 'b', COMPRESSION => 'GZ'}
      50.times { |i| put 't', i, 'a:q', 'wave ' * 60; put 't', i, 'b:q', (1..300).map { rand(256).chr }.join }\nflush 't'`);
    const [repeated, random] = inspectors
      .stores(cluster, { table: 't' })
      .stores.map(({ files: [file] }) => file.compressedBytes / file.bytes);
    expect(repeated).toBeLessThan(0.1);
    expect(random).toBeGreaterThan(0.85);
  });
});
