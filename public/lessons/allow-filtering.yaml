format: 1
id: allow-filtering
title: What ALLOW FILTERING allows
view: How it ran

setup: |
  CREATE KEYSPACE lending WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE lending;
  CREATE TABLE loans (branch text, id int, reader text, PRIMARY KEY (branch, id));
  :generate loans 2000 --partitions 100
  INSERT INTO loans (branch, id, reader) VALUES ('Mill Lane', 1, 'zed');
  INSERT INTO loans (branch, id, reader) VALUES ('Mill Lane', 2, 'yan');
  INSERT INTO loans (branch, id, reader) VALUES ('Mill Lane', 3, 'zed');
  INSERT INTO loans (branch, id, reader) VALUES ('Mill Lane', 4, 'xiu');

text: |
  The table `loans` has a partition for each library `branch`, and about 2,000 rows. A query by `reader` is refused,
  and two more words make the refusal go away.

  The reader `zed` has two loans.

prediction:
  question: With `ALLOW FILTERING`, how many rows are read to find those two?
  choices: ["Two.", "About twenty: one branch.", "All of them."]
  answer: 3
  try: |
    SELECT id FROM loans
     WHERE reader = 'zed' ALLOW FILTERING;
  shows:
    count: 2
    at_least: { rows_read: 2000 }
  because: |
    The two words do not help Cassandra to find anything. They permit it to read rows and throw them away. Run
    `:generate loans 20000` and then the query again: the answer is the same, and the work is ten times as much.

tasks:
  - ask: Filtering is fine when something else keeps it small. You know that `zed` uses the branch `Mill Lane`. Select the `id` of the two loans, reading at most ten rows.
    start: |
      SELECT id FROM loans
       WHERE reader = 'zed' ALLOW FILTERING;
    goal:
      - at_most: { rows_read: 10 }
        hint: Name the partition with `branch = 'Mill Lane'`, and keep the filter on `reader`. A `LIMIT` bounds what is returned, and not what is read.
        wrong: SELECT id FROM loans WHERE reader = 'zed' LIMIT 10 ALLOW FILTERING;
      - rows: ["1", "3"]
        hint: Select only `id`, and only for the reader `zed`.
        wrong: SELECT id FROM loans WHERE branch = 'Mill Lane';
    solution: |
      SELECT id FROM loans
       WHERE branch = 'Mill Lane' AND reader = 'zed'
       ALLOW FILTERING;

remember: Compare the rows read with the rows returned. Filter inside one small partition, and not across a table.
