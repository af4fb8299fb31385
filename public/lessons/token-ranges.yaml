format: 1
id: token-ranges
title: Neighbouring keys are not neighbours
view: Ring

setup: |
  CREATE KEYSPACE theatre WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE theatre;
  CREATE TABLE tickets (number int PRIMARY KEY, holder text);
  INSERT INTO tickets (number, holder) VALUES (1, 'Ada');
  INSERT INTO tickets (number, holder) VALUES (2, 'Bao');
  INSERT INTO tickets (number, holder) VALUES (3, 'Cem');
  INSERT INTO tickets (number, holder) VALUES (4, 'Dara');
  INSERT INTO tickets (number, holder) VALUES (5, 'Elif');
  INSERT INTO tickets (number, holder) VALUES (6, 'Femi');
  INSERT INTO tickets (number, holder) VALUES (7, 'Gus');
  INSERT INTO tickets (number, holder) VALUES (8, 'Hana');

text: |
  The [partitioner](term:partitioner) hashes each partition key to get its [token](term:token), and partitions are stored in order of token.
  That spreads them evenly, whatever the keys are.

  Tickets 1 to 8 are each a partition. Cassandra refuses `WHERE number >= 1 AND number <= 4` unless it may filter,
  but it accepts a range of tokens.

prediction:
  question: Which tickets lie from `token(1)` to `token(4)`?
  choices:
    - 1, 2, 3 and 4.
    - Only 1 and 4.
    - Whichever happen to hash between those two.
  answer: 3
  try: |
    SELECT number FROM tickets
     WHERE token(number) >= token(1)
       AND token(number) <= token(4);
  shows:
    rows: ["1", "8", "2", "4"]
  because: Ticket 8 is in and ticket 3 is out. A hash keeps nothing of the order of its input.

tasks:
  - ask: |
      Choose the key of `seats`, so that this query reads one run of rows:

      ```
      SELECT number FROM seats WHERE show = 'Friday'
         AND number >= 1 AND number <= 4;
      ```
    start: |
      DROP TABLE IF EXISTS seats;
      CREATE TABLE seats (
        show text, number int, holder text,
        PRIMARY KEY (number)
      );
    goal:
      - given: |
          TRUNCATE seats;
          INSERT INTO seats (show, number, holder) VALUES ('Friday', 3, 'Cem');
          INSERT INTO seats (show, number, holder) VALUES ('Friday', 8, 'Hana');
          INSERT INTO seats (show, number, holder) VALUES ('Friday', 1, 'Ada');
        run: SELECT number FROM seats WHERE show = 'Friday' AND number >= 1 AND number <= 4;
        rows_in_any_order: ["1", "3"]
        hint: A range needs sorted values, and only clustering columns are sorted. Partition by `show` and cluster by `number`.
        wrong: CREATE TABLE seats (show text, number int, holder text, PRIMARY KEY ((show, number)));
    solution: |
      DROP TABLE IF EXISTS seats;
      CREATE TABLE seats (
        show text, number int, holder text,
        PRIMARY KEY (show, number)
      );

remember: Ask for a partition key with `=`. Put whatever you need a range of in a clustering column.
