format: 1
id: changing-keys
title: A key cannot be updated
view: Clustering order

setup: |
  CREATE KEYSPACE post WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE post;
  CREATE TABLE parcels (depot text, status text, id int, town text, PRIMARY KEY (depot, status, id));
  INSERT INTO parcels (depot, status, id, town) VALUES ('east', 'waiting', 7, 'Alderby');
  INSERT INTO parcels (depot, status, id, town) VALUES ('east', 'waiting', 8, 'Brook End');
  INSERT INTO parcels (depot, status, id, town) VALUES ('east', 'delivered', 5, 'Colne Bay');

text: |
  The key of `parcels` is `(depot, status, id)`, which makes it easy to list what is waiting at a depot. Parcel 7 has
  just been delivered.

prediction:
  question: What does `UPDATE … SET status = 'delivered'` do to parcel 7?
  choices:
    - It moves the row to its new place.
    - It leaves the old row and adds a new one.
    - It is refused.
  answer: 3
  try: |
    UPDATE parcels SET status = 'delivered'
     WHERE depot = 'east' AND status = 'waiting' AND id = 7;
  shows:
    refused: invalid
  because: The key is the row's address, and not a value stored in it. A row with another key is another row.

tasks:
  - ask: Record that parcel 7, for `Alderby`, is `delivered` and no longer `waiting`.
    start: SELECT * FROM parcels WHERE depot = 'east';
    goal:
      - run: SELECT town FROM parcels WHERE depot = 'east' AND status = 'delivered' AND id = 7;
        rows: [Alderby]
        hint: Insert a row with the new key. Nothing is carried over, so write its `town` too.
        wrong: INSERT INTO parcels (depot, status, id) VALUES ('east', 'delivered', 7);
      - run: SELECT id FROM parcels WHERE depot = 'east' AND status = 'waiting';
        rows: ["8"]
        hint: Only parcel 8 should still be waiting. Delete the old row of parcel 7, by its whole key.
        wrong: INSERT INTO parcels (depot, status, id, town) VALUES ('east', 'delivered', 7, 'Alderby');
    solution: |
      BEGIN BATCH
        DELETE FROM parcels
         WHERE depot = 'east' AND status = 'waiting' AND id = 7;
        INSERT INTO parcels (depot, status, id, town)
        VALUES ('east', 'delivered', 7, 'Alderby');
      APPLY BATCH;

remember: Each change to a key costs a delete, an insert and a [tombstone](term:tombstone). Build keys from values that stay the same.
