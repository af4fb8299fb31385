format: 1
id: slices
title: A query reads an unbroken run
view: Clustering order

setup: |
  CREATE KEYSPACE trams WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE trams;
  CREATE TABLE departures (stop text, line text, minute int, PRIMARY KEY (stop, line, minute));
  INSERT INTO departures (stop, line, minute) VALUES ('market', 'blue', 5);
  INSERT INTO departures (stop, line, minute) VALUES ('market', 'blue', 35);
  INSERT INTO departures (stop, line, minute) VALUES ('market', 'green', 15);
  INSERT INTO departures (stop, line, minute) VALUES ('market', 'green', 45);
  INSERT INTO departures (stop, line, minute) VALUES ('market', 'red', 10);
  INSERT INTO departures (stop, line, minute) VALUES ('market', 'red', 40);

text: |
  With the key `(stop, line, minute)`, a stop's departures are sorted by line, and by minute only within each line.
  It is like a list of names sorted by family name and then given name.

  Find the departures after minute 30 in the Clustering order view.

prediction:
  question: At the stop `market`, which of these is refused?
  choices: ["`line = 'red'`", "`line = 'red' AND minute > 30`", "`minute > 30`"]
  answer: 3
  try: |
    SELECT * FROM departures
     WHERE stop = 'market' AND line = 'red' AND minute > 30;

    SELECT * FROM departures
     WHERE stop = 'market' AND minute > 30;
  shows:
    refused: invalid
  because: |
    Those rows are scattered through the partition, one under each line. A range on `line` together with a range on
    `minute` is refused for the same reason.

tasks:
  - ask: Choose the key of `board`, so that a stop's departures after any minute are one run. Two lines can leave in the same minute.
    start: |
      DROP TABLE IF EXISTS board;
      CREATE TABLE board (
        stop text, line text, minute int,
        PRIMARY KEY (stop, line, minute)
      );
    goal:
      - given: |
          TRUNCATE board;
          INSERT INTO board (stop, line, minute) VALUES ('market', 'red', 40);
          INSERT INTO board (stop, line, minute) VALUES ('market', 'blue', 40);
          INSERT INTO board (stop, line, minute) VALUES ('market', 'blue', 5);
        run: SELECT line FROM board WHERE stop = 'market' AND minute > 30;
        at_most: { partitions: 1 }
        hint: In `board`, `minute` must come straight after the partition key, `stop`.
        wrong: CREATE TABLE board (stop text, line text, minute int, PRIMARY KEY ((stop, line), minute));
      - run: SELECT line FROM board WHERE stop = 'market' AND minute > 30;
        rows_in_any_order: [blue, red]
        hint: Two trams left at minute 40, and only one is stored. Keep `line` in the key, after `minute`.
        wrong: CREATE TABLE board (stop text, line text, minute int, PRIMARY KEY (stop, minute));
    solution: |
      DROP TABLE IF EXISTS board;
      CREATE TABLE board (
        stop text, line text, minute int,
        PRIMARY KEY (stop, minute, line)
      );

remember: Restrict clustering columns from the left, with no gaps. Only the last one that you restrict can have a range.
