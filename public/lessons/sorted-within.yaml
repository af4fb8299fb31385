format: 1
id: sorted-within
title: Order stops at the partition's edge
view: Partitions

setup: |
  CREATE KEYSPACE arcade WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE arcade;
  CREATE TABLE scores (game text, points int, player text, PRIMARY KEY (game, points, player))
    WITH CLUSTERING ORDER BY (points DESC, player ASC);
  INSERT INTO scores (game, points, player) VALUES ('comet', 950, 'ana');
  INSERT INTO scores (game, points, player) VALUES ('comet', 120, 'bo');
  INSERT INTO scores (game, points, player) VALUES ('maze', 700, 'cy');
  INSERT INTO scores (game, points, player) VALUES ('maze', 80, 'ana');
  INSERT INTO scores (game, points, player) VALUES ('pinball', 880, 'di');
  INSERT INTO scores (game, points, player) VALUES ('pinball', 40, 'cy');

text: |
  The table `scores` has a partition for each `game`, and `CLUSTERING ORDER BY (points DESC)`. It holds two scores
  for each of three games. The three best are 950, 880 and 700.

prediction:
  question: What does `SELECT * FROM scores LIMIT 3` return?
  choices:
    - The three best scores.
    - Both scores of one game, and then the best of another.
    - The three scores that were written first.
  answer: 2
  try: SELECT * FROM scores LIMIT 3;
  shows:
    count: 3
    at_most: { partitions: 2 }
  because: |
    A scan takes partitions in order of [token](term:token), and finishes one before it starts the next. The clustering order
    sorts the rows inside each, and has no say between them.

tasks:
  - ask: |
      Rows that must be sorted together must share a partition. Choose the key of `best`, so that
      `SELECT * FROM best WHERE week = 1` lists that week's scores in all games, highest first. Players can tie.
    start: |
      DROP TABLE IF EXISTS best;
      CREATE TABLE best (
        week int, game text, points int, player text,
        PRIMARY KEY (week, game, points)
      ) WITH CLUSTERING ORDER BY (game ASC, points DESC);
    goal:
      - given: |
          TRUNCATE best;
          INSERT INTO best (week, game, points, player) VALUES (1, 'comet', 120, 'bo');
          INSERT INTO best (week, game, points, player) VALUES (1, 'maze', 700, 'cy');
          INSERT INTO best (week, game, points, player) VALUES (1, 'pinball', 300, 'di');
        run: SELECT points FROM best WHERE week = 1;
        rows: ["700", "300", "120"]
        hint: Partition `best` by `week`, and make `points` its first clustering column, in descending order.
        wrong: CREATE TABLE best (week int, game text, points int, player text, PRIMARY KEY (week, points, player));
      - given: |
          INSERT INTO best (week, game, points, player) VALUES (1, 'maze', 700, 'ana');
        run: SELECT points FROM best WHERE week = 1;
        count: 4
        hint: Two players scored 700, and one overwrote the other. Add `player` to the end of the key.
        wrong: |
          CREATE TABLE best (week int, game text, points int, player text, PRIMARY KEY (week, points))
            WITH CLUSTERING ORDER BY (points DESC);
    solution: |
      DROP TABLE IF EXISTS best;
      CREATE TABLE best (
        week int, game text, points int, player text,
        PRIMARY KEY (week, points, player, game)
      ) WITH CLUSTERING ORDER BY (points DESC, player ASC, game ASC);

remember: A table has no order that you can use. Each of its partitions has one.
