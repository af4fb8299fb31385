-- Each way that a row can come about. The test dumps this, runs the dump, and compares the two.
CREATE KEYSPACE dumped WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
USE dumped;
CREATE TYPE place (city text, "Zip Code" int, tags frozen<set<text>>);
CREATE TABLE cells (
  k text, c int, s text STATIC, a text, "B b" double, l list<text>, st set<int>, m map<text, int>, p place,
  PRIMARY KEY (k, c)
) WITH CLUSTERING ORDER BY (c DESC) AND comment = 'it''s; -- no comment';
CREATE INDEX ON cells (a);
INSERT INTO cells (k, c, a, "B b", l, st, m, p)
  VALUES ('whole', 1, 'x''); DROP TABLE cells; --', NaN, ['b', 'a', 'b'], {2, 1}, {'k': 1}, {city: 'Å', tags: {'t'}})
  USING TIMESTAMP 100;
UPDATE cells USING TIMESTAMP 200 AND TTL 50000
  SET "B b" = -0.0, l = l + ['last'], st = st + {3}, m['j'] = 2, p."Zip Code" = 7 WHERE k = 'whole' AND c = 1;
UPDATE cells USING TIMESTAMP 100 SET l = l + ['after'], st = st + {4} WHERE k = 'whole' AND c = 1;
UPDATE cells USING TIMESTAMP 300 SET l = ['first'] + l WHERE k = 'whole' AND c = 1;
INSERT INTO cells (k, c) VALUES ('marker', 1) USING TIMESTAMP -5 AND TTL 60000;
UPDATE cells USING TIMESTAMP 7 SET a = 'no marker' WHERE k = 'marker' AND c = 2;
INSERT INTO cells (k, c, a) VALUES ('marker', 3, 'with marker') USING TIMESTAMP 7;
UPDATE cells USING TIMESTAMP 9 AND TTL 70000 SET s = 'alone' WHERE k = 'static';
INSERT INTO cells (k, c, a) VALUES ('deleted', 1, 'x') USING TIMESTAMP 1;
DELETE FROM cells USING TIMESTAMP 2 WHERE k = 'deleted';
INSERT INTO cells (k, c, a, l) VALUES ('text', 1, blob_as_text(0x610d0a0062), [blob_as_text(0x0d), '‘curly’ – $$', ''])
  USING TIMESTAMP 1;
INSERT INTO cells (k, c, a) VALUES ('text', 2, 'two;

cqlsh> lines -- /*
   ... EXIT') USING TIMESTAMP 1;

CREATE TABLE fleeting (k int PRIMARY KEY, v int) WITH default_time_to_live = 80000;
INSERT INTO fleeting (k, v) VALUES (1, 1) USING TIMESTAMP 1;
INSERT INTO fleeting (k, v) VALUES (2, 2) USING TIMESTAMP 1 AND TTL 0;
CREATE MATERIALIZED VIEW by_v AS SELECT * FROM fleeting WHERE v IS NOT NULL AND k IS NOT NULL PRIMARY KEY (v, k);

CREATE TABLE counts (k int, c int, s counter STATIC, up counter, down counter, PRIMARY KEY (k, c));
UPDATE counts SET s = s + 1, up = up + 5, down = down - 3 WHERE k = 1 AND c = 1;
UPDATE counts SET up = up + 0 WHERE k = 1 AND c = 2;

CREATE TABLE compact (k int, a int, b int, v text, PRIMARY KEY (k, a, b)) WITH COMPACT STORAGE;
INSERT INTO compact (k, a, v) VALUES (1, 1, 'short key') USING TIMESTAMP 3;
CREATE TABLE bare (k int, c int, PRIMARY KEY (k, c)) WITH COMPACT STORAGE;
INSERT INTO bare (k, c) VALUES (1, 2) USING TIMESTAMP 3;

CREATE TABLE kinds (
  k timeuuid PRIMARY KEY, bl blob, d date, de decimal, du duration, f float, i inet, e int, t time, ts timestamp,
  tu tuple<int, text>, v varint, ve vector<float, 2>
);
INSERT INTO kinds (k, bl, d, de, du, f, i, e, t, ts, tu, v, ve)
  VALUES (50554d6e-29bb-11e5-b345-feff819cdc9f, 0x, '1066-10-14', 1.10, -1mo2d3ns, 0.1, blob_as_inet(0x00000000000000000000ffff01020304), blob_as_int(0x),
          '01:02:03.000000004', 1700000000001, (null, 'x'), -123456789012345678901234567890, [1, 1e-7])
  USING TIMESTAMP 9223372036854775807;
INSERT INTO kinds (k, de) VALUES (60554d6e-29bb-11e5-b345-feff819cdc9f, blob_as_decimal(0xfffffe7001)) USING TIMESTAMP 1;
CREATE TABLE priced (k int PRIMARY KEY, p frozen<tuple<decimal, inet, int, text>>);
INSERT INTO priced (k, p) VALUES (1, (1.5, '::1', 7, 'plain')) USING TIMESTAMP 1;
