format: 1
id: index-cost
title: An index read goes round the ring
view: Ring

setup: |
  :cluster 12
  CREATE KEYSPACE garage WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE garage;
  CREATE TABLE cars (id int PRIMARY KEY, plate text, colour text);
  CREATE INDEX ON cars (plate);
  :generate cars 60
  INSERT INTO cars (id, plate, colour) VALUES (900, 'RS 27 KQL', 'green');

text: |
  In a relational database, an index on a unique column is about as quick as the primary key. This cluster has
  twelve nodes, and `cars` has a [secondary index](term:secondary-index) on `plate`. Exactly one car has the plate `RS 27 KQL`.

prediction:
  question: How many nodes are asked, at consistency ONE, to find that car?
  choices: ["One.", "Three: its replicas.", "Enough to cover the whole ring."]
  answer: 3
  try: SELECT id FROM cars WHERE plate = 'RS 27 KQL';
  shows:
    rows: ["900"]
    at_least: { nodes: 4 }
  because: |
    Each node indexes only its own rows, and a plate says nothing about a token. So a replica of every range is asked,
    and most find nothing. Try `:cluster 24` and run the query again. Storage-attached indexes are local too.

tasks:
  - ask: Create `cars_by_plate`, in which one node can find the `id` for a `plate`. Put car 900 in it.
    start: |
      DROP TABLE IF EXISTS cars_by_plate;
      CREATE TABLE cars_by_plate (
        id int, plate text,
        PRIMARY KEY (id)
      );
    goal:
      - run: SELECT id FROM cars_by_plate WHERE plate = 'RS 27 KQL';
        at_most: { nodes: 1 }
        hint: Only a partition key leads straight to a node. Make `plate` the partition key of `cars_by_plate`.
        wrong: |
          CREATE TABLE cars_by_plate (id int PRIMARY KEY, plate text);
          CREATE INDEX ON cars_by_plate (plate) USING 'sai';
      - run: SELECT id FROM cars_by_plate WHERE plate = 'RS 27 KQL';
        rows: ["900"]
        hint: Unlike an index, a table does not fill itself. Insert car 900, with the plate `RS 27 KQL`.
    solution: |
      DROP TABLE IF EXISTS cars_by_plate;
      CREATE TABLE cars_by_plate (
        id int, plate text,
        PRIMARY KEY (plate)
      );
      INSERT INTO cars_by_plate (id, plate)
      VALUES (900, 'RS 27 KQL');

remember: An index read without a partition key costs more as the cluster grows. Give a frequent query its own table.
