format: 1
id: few-values
title: A key with too few values
view: Ring

setup: |
  :cluster 12
  CREATE KEYSPACE billing WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE billing;
  CREATE TABLE invoices (paid boolean, id int, amount int, PRIMARY KEY (paid, id));

text: |
  To list unpaid invoices quickly, someone made `paid`, which is true or false, the [partition key](term:partition-key). The cluster has
  twelve nodes, and the keyspace keeps three copies.

prediction:
  question: After 3,000 invoices, how many of the twelve nodes hold any?
  choices: ["All twelve, about evenly.", "Six at most.", "Two."]
  answer: 2
  try: |
    :generate invoices 3000
    SELECT DISTINCT paid FROM invoices;
  shows:
    count: 2
  because: Two values make two partitions, and each has three replicas. Hashing spreads partitions, and cannot spread the rows of one.

tasks:
  - ask: |
      Spread the load. Choose the key of `invoices_spread`, so that each value of `paid` is cut into eight partitions
      by `shard`, and fill it. An application would work out `shard` from the invoice's `id`.
    start: |
      DROP TABLE IF EXISTS invoices_spread;
      CREATE TABLE invoices_spread (
        paid boolean, shard int, id int, amount int,
        PRIMARY KEY (paid, id)
      );
      :generate invoices_spread 3000 --shards 8
    goal:
      - run: SELECT DISTINCT paid, shard FROM invoices_spread;
        hint: More nodes do not help, and nor does another clustering column. Put `paid` and `shard` together in the partition key.
        wrong: ":add n13"
      - run: SELECT id FROM invoices_spread;
        at_least: { partitions: 16, rows_read: 100 }
        hint: The table should hold many invoices in 16 partitions. Keep `id` as a clustering column, and run the `:generate` line.
        wrong: |
          CREATE TABLE invoices_spread (paid boolean, shard int, id int, amount int, PRIMARY KEY ((paid, shard)));
          :generate invoices_spread 3000 --shards 8
    solution: |
      DROP TABLE IF EXISTS invoices_spread;
      CREATE TABLE invoices_spread (
        paid boolean, shard int, id int, amount int,
        PRIMARY KEY ((paid, shard), id)
      );
      :generate invoices_spread 3000 --shards 8

remember: A table needs many more partitions than the cluster has nodes. The price of eight [buckets](term:bucket) is eight reads to list them all.
