format: 1
id: indexes
title: Primary and secondary indexes
view: Clustering order

setup: |
  CREATE KEYSPACE reserve WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE reserve;
  CREATE TABLE birds (name text PRIMARY KEY, habitat text, diet text);
  CREATE INDEX birds_by_habitat ON birds (habitat);
  INSERT INTO birds (name, habitat, diet) VALUES ('bittern', 'reeds', 'fish');
  INSERT INTO birds (name, habitat, diet) VALUES ('warbler', 'reeds', 'insects');
  INSERT INTO birds (name, habitat, diet) VALUES ('tern', 'shore', 'fish');
  INSERT INTO birds (name, habitat, diet) VALUES ('linnet', 'heath', 'seeds');

text: |
  Every table has a primary index: its key. The token leads to the nodes, and each node's own index of partitions
  leads to the data.

  A [secondary index](term:secondary-index) goes the other way, from a value to the keys of the rows that have it. The table `birds` has
  one on `habitat`. Pick it under the table in the Schema tab to see its entries.

prediction:
  question: The tern moves from `shore` to `reeds`. What must you do for the index to find it there?
  choices:
    - Only update the row.
    - Update the row, and write to the index.
    - Update the row, and rebuild the index.
  answer: 1
  try: |
    UPDATE birds SET habitat = 'reeds' WHERE name = 'tern';

    SELECT name FROM birds WHERE habitat = 'reeds';
  shows:
    rows_in_any_order: [bittern, tern, warbler]
  because: Each replica updates its own part of the index as it applies the write. A second table would not do that for you.

tasks:
  - ask: Make `SELECT name FROM birds WHERE diet = 'fish'` work as it stands.
    start: SELECT name FROM birds WHERE diet = 'fish';
    goal:
      - run: SELECT name FROM birds WHERE diet = 'fish';
        rows_in_any_order: [bittern, tern]
        hint: An index serves one column. Make another with `CREATE INDEX ON birds (…)`.
        wrong: SELECT name FROM birds WHERE diet = 'fish' ALLOW FILTERING;
    solution: CREATE INDEX ON birds (diet);

remember: The primary key says which nodes to ask. A secondary index says which rows to read, once a node has been asked.
