import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Database } from '../database.ts';
import { loadLanguage } from '../shells/index.ts';
import { checkLesson } from './check.ts';
import { type LessonPlan, readCourse, readLesson } from './format.ts';
import { Sitting } from './sitting.ts';

const FOLDER = new URL('../../public/lessons/', import.meta.url);
const read = (name: string) => readFileSync(new URL(name, FOLDER), 'utf8');
const ids = readCourse(read('course.yaml')).content?.flatMap(({ lessons }) => lessons) ?? [];

describe('the course', () => {
  it('lists every lesson file once', () => {
    expect([...ids, 'course'].map((id) => `${id}.yaml`).sort()).toEqual(readdirSync(FOLDER).sort());
  });

  it.each(ids)('%s is unmet at the start and after each wrong answer, and met after its solution', async (id) => {
    const text = read(`${id}.yaml`);
    expect(await checkLesson(text)).toEqual([]);
    expect(readLesson(text).content?.id).toBe(id);
  });
});

describe('a first task', () => {
  async function verdictOn(id: string, script: string) {
    const { shell, setup, prediction, tasks } = readLesson(read(`${id}.yaml`)).content as LessonPlan;
    const sitting = new Sitting(await loadLanguage(shell), Database.inMemory({ seed: 2 }));
    sitting.setUp(setup);
    sitting.run(prediction?.try);
    return sitting.judge(tasks[0], sitting.run(script)?.statement);
  }
  const descending = (table: string, columns: string, [partition, clustering]: string[]) =>
    `CREATE TABLE ${table} (${columns}, PRIMARY KEY (${partition}, ${clustering})) WITH CLUSTERING ORDER BY (${clustering} DESC);`;

  it.each([
    ['collections', descending('fans', 'band text, fan text', ['band', 'fan'])],
    ['token-ranges', descending('seats', 'show text, number int, holder text', ['show', 'number'])],
    ['three-keys', descending('plays', 'listener text, at timestamp, title text', ['listener', 'at'])],
    [
      'replication',
      `:start all\nALTER KEYSPACE orchard WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3};\nnodetool repair --full`,
    ],
    ['failed-writes', ':start all\nnodetool repair --full store'],
    ['failed-writes', ':start all\nCONSISTENCY ALL\nSELECT * FROM orders WHERE id = 1;'],
    ['failed-writes', ':start all\n:skip 1m'],
    ['deleted-data-returns', "DELETE FROM postal WHERE name = 'ana';"],
    ['quorums', ':start n2\n:stop n4 n7'],
    ['indexes', "CREATE INDEX ON birds (diet) USING 'sai';"],
    ['nulls', "UPDATE contacts SET desk = '4B' WHERE team = 'legal' AND name = 'Cem';"],
    [
      'ttl',
      "DELETE FROM passes WHERE guest = 'bo'; UPDATE passes USING TTL 3600 SET host = 'Ines', floor = 2 WHERE guest = 'bo';",
    ],
    ['upserts', "UPDATE handles SET owner = 'Jo Berg' WHERE handle = 'jo' IF owner = null;"],
    ['queues', "SELECT task FROM jobs WHERE queue = 'mail' AND n >= 7;"],
    ['uneven-racks', ':add n4 datacenter1 rack3'],
    ['hbase-hot-regions', `(7001..7030).each { |n| put 'spread', n.to_s.reverse, 'd:v', 'x' }`],
    ['hbase-deletes', "deleteall 'people', 'ana'"],
    [
      'column-families',
      'create column family rainfall with comparator = IntegerType and key_validation_class = UTF8Type and default_validation_class = UTF8Type;',
    ],
  ])('of %s passes by another right route, %#', async (id, script) => {
    expect((await verdictOn(id, script)).failed).toBeUndefined();
  });

  it('of a challenge gives nothing for a key under which two orders of one moment would be one', async () => {
    const columns = 'customer text, at timestamp, order_id uuid, region text, day date, total decimal, shard int';
    const script = `CREATE TABLE mine (${columns}, PRIMARY KEY ((region, day, shard), at));`;
    const { scorecard } = await verdictOn('design-shop', script);
    expect(scorecard?.leftOut).toEqual([expect.stringContaining('mine is not scored. Its key lacks order_id')]);
  });
});
