format: 1
id: order-by
title: ORDER BY only picks a direction
view: Clustering order

setup: |
  CREATE KEYSPACE hills WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE hills;
  CREATE TABLE walks (valley text, km int, name text, climb int, PRIMARY KEY (valley, km, name));
  INSERT INTO walks (valley, km, name, climb) VALUES ('alder', 4, 'Mill Pond', 60);
  INSERT INTO walks (valley, km, name, climb) VALUES ('alder', 7, 'The Stair', 640);
  INSERT INTO walks (valley, km, name, climb) VALUES ('alder', 12, 'Two Bridges', 210);
  INSERT INTO walks (valley, km, name, climb) VALUES ('alder', 19, 'Long Edge', 480);

text: |
  The key of `walks` is `(valley, km, name)`, so a valley's walks are stored from the shortest to the longest. Think
  of the partition as a strip that can be read from either end.

prediction:
  question: What happens when you ask for one valley's walks `ORDER BY climb`?
  choices:
    - They are sorted by climb, a little more slowly.
    - The query is refused.
    - They come in the stored order, with a warning.
  answer: 2
  try: |
    SELECT * FROM walks
     WHERE valley = 'alder'
     ORDER BY climb;
  shows:
    refused: invalid
  because: |
    Sorting by `climb` would mean reading the whole partition before returning its first row. `ORDER BY` can ask for
    the stored order or its reverse.

tasks:
  - ask: Select the `name` of the two longest walks in `alder`, the longest first.
    start: |
      SELECT name FROM walks
       WHERE valley = 'alder';
    goal:
      - rows: [Long Edge, Two Bridges]
        hint: Read the strip from its far end with `ORDER BY km DESC`, and stop after two rows.
        wrong: SELECT name FROM walks WHERE valley = 'alder' LIMIT 2;
    solution: |
      SELECT name FROM walks
       WHERE valley = 'alder'
       ORDER BY km DESC LIMIT 2;
  - ask: Another order needs another table. Choose the key of `walks_by_climb`, so that a valley's walks can be read `ORDER BY climb`.
    start: |
      DROP TABLE IF EXISTS walks_by_climb;
      CREATE TABLE walks_by_climb (
        valley text, km int, name text, climb int,
        PRIMARY KEY (valley, km, name)
      );
    goal:
      - run: SELECT name FROM walks_by_climb WHERE valley = 'alder' ORDER BY climb;
        hint: Make `climb` the first clustering column, straight after `valley`.
        wrong: CREATE TABLE walks_by_climb (valley text, km int, name text, climb int, PRIMARY KEY (valley, km, climb));
      - given: |
          TRUNCATE walks_by_climb;
          INSERT INTO walks_by_climb (valley, km, name, climb) VALUES ('alder', 4, 'Mill Pond', 60);
          INSERT INTO walks_by_climb (valley, km, name, climb) VALUES ('alder', 4, 'Church Path', 60);
        run: SELECT name FROM walks_by_climb WHERE valley = 'alder';
        count: 2
        hint: Two walks with the same climb became one row. Keep `name` in the key.
        wrong: CREATE TABLE walks_by_climb (valley text, km int, name text, climb int, PRIMARY KEY (valley, climb));
    solution: |
      DROP TABLE IF EXISTS walks_by_climb;
      CREATE TABLE walks_by_climb (
        valley text, km int, name text, climb int,
        PRIMARY KEY (valley, climb, name)
      );

remember: You choose an order when you create the table. A query chooses only which end to start from.
