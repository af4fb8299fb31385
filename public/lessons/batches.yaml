format: 1
id: batches
title: A batch is not a bulk loader
view: How it ran

setup: |
  CREATE KEYSPACE market WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE market;
  CREATE TABLE baskets (shopper text, item text, PRIMARY KEY (shopper, item));

text: |
  In SQL, sending many inserts together saves time. CQL has a [batch](term:batch) too. This one holds three inserts, for three
  different shoppers, and so for three partitions.

prediction:
  question: Compared with three separate inserts, how much work does the cluster do?
  choices: ["About a third.", "The same.", "More."]
  answer: 3
  try: |
    BEGIN BATCH
      INSERT INTO baskets (shopper, item) VALUES ('bo', 'figs');
      INSERT INTO baskets (shopper, item) VALUES ('cy', 'rice');
      INSERT INTO baskets (shopper, item) VALUES ('di', 'soap');
    APPLY BATCH;
  shows:
    at_least: { partitions: 3, nodes: 4 }
  because: |
    Each partition still goes to its own replicas. Before that, the [coordinator](term:coordinator) saves the batch in a log on other
    nodes, so that it can be finished after a crash, and afterwards it removes it.

tasks:
  - ask: A batch for one partition is a single write, and needs no log. Put `tea`, `jam` and `oats` in the basket of `ana` with one such batch.
    start: |
      BEGIN BATCH
        INSERT INTO baskets (shopper, item) VALUES ('ana', 'tea');
        INSERT INTO baskets (shopper, item) VALUES ('bo', 'milk');
        INSERT INTO baskets (shopper, item) VALUES ('ana', 'jam');
      APPLY BATCH;
    goal:
      - given: DELETE FROM baskets WHERE shopper = 'ana';
        at_most: { partitions: 1 }
        hint: The batch still writes to several partitions. Leave out every shopper but `ana`.
        wrong: |
          BEGIN UNLOGGED BATCH
            INSERT INTO baskets (shopper, item) VALUES ('ana', 'tea');
            INSERT INTO baskets (shopper, item) VALUES ('bo', 'milk');
          APPLY BATCH;
      - run: SELECT item FROM baskets WHERE shopper = 'ana';
        rows: [jam, oats, tea]
        hint: One statement must write all three items. Put the three inserts between `BEGIN BATCH` and `APPLY BATCH`.
        wrong: INSERT INTO baskets (shopper, item) VALUES ('ana', 'oats');
    solution: |
      BEGIN BATCH
        INSERT INTO baskets (shopper, item) VALUES ('ana', 'tea');
        INSERT INTO baskets (shopper, item) VALUES ('ana', 'jam');
        INSERT INTO baskets (shopper, item) VALUES ('ana', 'oats');
      APPLY BATCH;

remember: Use a batch for writes that must not come apart. To load data quickly, send many single writes at once.
