format: 1
id: deleted-data-returns
title: Deleted data can come back
view: Cell versions

setup: |
  :cluster 3
  CREATE KEYSPACE letters WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE letters;
  CREATE TABLE postal (name text PRIMARY KEY, town text) WITH gc_grace_seconds = 1209600;
  CREATE TABLE mailing (name text PRIMARY KEY, email text);
  INSERT INTO postal (name, town) VALUES ('ana', 'Alderby');
  INSERT INTO mailing (name, email) VALUES ('ana', 'ana@example.org');
  :stop n3
  :skip 4h
  DELETE FROM postal WHERE name = 'ana';
  DELETE FROM mailing WHERE name = 'ana';
  :skip 11d
  nodetool flush
  nodetool compact
  SELECT * FROM mailing WHERE name = 'ana';

text: |
  Eleven days ago, Ana was deleted from `mailing`. The replica `n3` had been down for hours, too long for a [hint](term:hint),
  and never heard of it.

  Since then the [grace period](term:grace-period) of ten days has passed, and [compaction](term:compaction) has dropped the [tombstone](term:tombstone) on `n1` and
  `n2`, along with the row that it hid.

prediction:
  question: Now `n3` comes back, and the table is repaired. What becomes of Ana's row?
  choices:
    - It is deleted from `n3`, by two votes to one.
    - It stays on `n3` alone.
    - It is copied back to all three.
  answer: 3
  try: |
    :start n3
    nodetool repair --full letters mailing
    SELECT * FROM mailing WHERE name = 'ana';
  shows:
    rows: [ana | ana@example.org]
  because: Nothing records the delete any more. To [repair](term:repair), it looks just as if two replicas had missed a write.

tasks:
  - ask: Ana was deleted from `postal` at the same time. That table's grace period is 14 days, so three are left. Make sure that she stays deleted.
    start: |
      SELECT * FROM postal WHERE name = 'ana';
    goal:
      - given: |
          :start all
          :skip 15d
          nodetool flush
          nodetool compact
          nodetool repair --full letters postal
        run: SELECT * FROM postal WHERE name = 'ana';
        count: 0
        hint: Two weeks from now, Ana would be back. The tombstone must reach `n3` while the others still have it, so repair `postal` now.
        wrong: nodetool compact
    solution: |
      nodetool repair --full letters postal
      SELECT * FROM postal WHERE name = 'ana';

remember: Repair every table within its grace period. Rebuild a node that has been away for longer, and do not just restart it.
