format: 1
id: queues
title: Deleting adds data
view: Clustering order

setup: |
  CREATE KEYSPACE works WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE works;
  CREATE TABLE jobs (queue text, n int, task text, PRIMARY KEY (queue, n));
  INSERT INTO jobs (queue, n, task) VALUES ('mail', 1, 'welcome');
  INSERT INTO jobs (queue, n, task) VALUES ('mail', 2, 'receipt');
  INSERT INTO jobs (queue, n, task) VALUES ('mail', 3, 'reminder');
  INSERT INTO jobs (queue, n, task) VALUES ('mail', 4, 'receipt');
  INSERT INTO jobs (queue, n, task) VALUES ('mail', 5, 'welcome');
  INSERT INTO jobs (queue, n, task) VALUES ('mail', 6, 'digest');
  INSERT INTO jobs (queue, n, task) VALUES ('mail', 7, 'farewell');
  nodetool flush

text: |
  The table `jobs` is used as a queue: a worker takes the first job, does it and deletes it. The seven jobs are in an
  [SSTable](term:sstable), a file that never changes. The worker is about to finish six of them.

prediction:
  question: What does it take to fetch the first job that is left?
  choices:
    - Reading one row.
    - Stepping over six deleted rows, and then reading one.
    - Rewriting the file, and then reading one row.
  answer: 2
  try: |
    DELETE FROM jobs
     WHERE queue = 'mail' AND n IN (1, 2, 3, 4, 5, 6);

    SELECT * FROM jobs WHERE queue = 'mail' LIMIT 1;
  shows:
    rows: [mail | 7 | farewell]
    at_least: { tombstones: 6 }
  because: |
    A delete writes a [tombstone](term:tombstone), and every later read has to pass it. By default, a read that passes more than
    1,000 draws a warning, and one that passes more than 100,000 fails.

tasks:
  - ask: The worker knows that it has finished job 6. Select the `task` of the next job without passing any tombstone.
    start: SELECT task FROM jobs WHERE queue = 'mail' LIMIT 1;
    goal:
      - rows: [farewell]
        at_most: { tombstones: 0 }
        hint: Start the slice after the deleted rows, with a condition on `n`, and select only `task`.
        wrong: SELECT task FROM jobs WHERE queue = 'mail';
    solution: |
      SELECT task FROM jobs
       WHERE queue = 'mail' AND n > 6 LIMIT 1;
  - ask: Now get rid of the tombstones. [Compaction](term:compaction) drops them from files, once they are older than the [grace period](term:grace-period). Use `:skip` to pass the time.
    start: |
      nodetool flush
      nodetool compact
      SELECT * FROM jobs WHERE queue = 'mail';
    goal:
      - run: SELECT task FROM jobs WHERE queue = 'mail';
        rows: [farewell]
        hint: Job 7 should be the only job in the queue. Undo, or reset the lesson.
      - run: SELECT task FROM jobs WHERE queue = 'mail';
        at_most: { tombstones: 0 }
        hint: The tombstones are too young to drop. Let more than ten days pass with `:skip 11d`, and then flush and compact.
        wrong: |
          nodetool flush
          nodetool compact
      - given: nodetool flush
        run: sstabledump works.jobs
        never_prints: [deletion_info]
        hint: Reads no longer count the tombstones, but they are still stored. Only a flush and a compaction free the space.
        wrong: ":skip 11d"
    solution: |
      :skip 11d
      nodetool flush
      nodetool compact
      SELECT * FROM jobs WHERE queue = 'mail';

remember: Space comes back only after the grace period and a compaction. A partition that is mostly deletes makes a poor queue.
