format: 1
id: design-shop
title: A shop
view: Partitions

setup: |
  CREATE KEYSPACE shop WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE shop;
  CREATE TABLE orders (customer text, at timestamp, order_id uuid, region text, day date, total decimal, PRIMARY KEY (customer, at, order_id));
  :generate orders 600 --partitions 100

text: |
  A shop has 200,000 customers, who each order about once a week. Every order is sent from one of five regions, and is
  kept for seven years. The table `orders` is a first draft.

  Create as many tables as you like, each with all the columns of the draft. A key may also use a time [bucket](term:bucket)
  called `minute`, `hour`, `day`, `week`, `month` or `year`, and `shard`, which has eight values.

  Your tables can stay empty. Their keys are tried on generated data, and each query is scored on its best table: 50
  points for cost, 25 for partition size and 25 for balance.

tasks:
  - ask: |
      Design tables for all three queries. A score of 95 passes.

      1. An order, by its `order_id`.
      2. A customer's ten latest orders.
      3. A region's orders on one `day`.
    start: |
      DROP TABLE IF EXISTS orders_by_region;
      CREATE TABLE orders_by_region (
        customer text, at timestamp, order_id uuid,
        region text, day date, total decimal,
        PRIMARY KEY (region, at, order_id)
      );
      :generate orders_by_region 600
    goal:
      - design:
          table: orders
          unique_by: [order_id]
          subjects: 200000
          distribution: uniform
          every_seconds: 604800
          keep_days: 2555
          queries:
            - ask: One order
              cql: SELECT * FROM orders WHERE order_id = ?
            - ask: A customer's latest orders
              cql: SELECT * FROM orders WHERE customer = ? ORDER BY at DESC LIMIT 10
            - ask: A region's orders on one day
              cql: SELECT * FROM orders WHERE region = ? AND day = ?
              partitions: 8
          pass: 95
        hint: Give each query a table whose [partition key](term:partition-key) it knows. People order slowly enough to need no bucket, but a region's orders pile up fast, and five regions are too few to keep six nodes busy.
        wrong: |
          CREATE TABLE a (customer text, at timestamp, order_id uuid, region text, day date, total decimal, PRIMARY KEY (order_id));
          CREATE TABLE b (customer text, at timestamp, order_id uuid, region text, day date, total decimal, PRIMARY KEY (region, at, order_id));
    solution: |
      DROP TABLE IF EXISTS orders_by_id;
      CREATE TABLE orders_by_id (
        customer text, at timestamp, order_id uuid,
        region text, day date, total decimal,
        PRIMARY KEY (order_id)
      );

      DROP TABLE IF EXISTS orders_by_region;
      CREATE TABLE orders_by_region (
        customer text, at timestamp, order_id uuid,
        region text, day date, total decimal, shard int,
        PRIMARY KEY ((region, day, shard), at, order_id)
      );

remember: Not every table needs a bucket. Work out the size of each, and add one only where the numbers call for it.
