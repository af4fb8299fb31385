format: 1
id: wide-not-columnar
title: Wide-column is not columnar
view: Clustering order

setup: |
  CREATE KEYSPACE weather WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE weather;
  CREATE TABLE rainfall (station text, month int, mm int, wet_days int, PRIMARY KEY (station, month));
  INSERT INTO rainfall (station, month, mm, wet_days) VALUES ('moor', 1, 150, 21);
  INSERT INTO rainfall (station, month, mm, wet_days) VALUES ('moor', 2, 120, 18);
  INSERT INTO rainfall (station, month, mm, wet_days) VALUES ('moor', 3, 90, 15);
  INSERT INTO rainfall (station, month, mm, wet_days) VALUES ('quay', 1, 80, 14);
  INSERT INTO rainfall (station, month, mm, wet_days) VALUES ('quay', 2, 60, 11);
  INSERT INTO rainfall (station, month, mm, wet_days) VALUES ('quay', 3, 40, 9);
  INSERT INTO rainfall (station, month, mm, wet_days) VALUES ('vale', 1, 70, 12);
  INSERT INTO rainfall (station, month, mm, wet_days) VALUES ('vale', 2, 50, 10);
  INSERT INTO rainfall (station, month, mm, wet_days) VALUES ('vale', 3, 60, 10);

text: |
  A *columnar* database stores each column apart, so it can add up one column without touching the others.

  A *wide-column* database stores each [partition](term:partition) apart: all the [cells](term:cell) that share a key lie side by side,
  in one long sorted row. In the Clustering order view, switch between the grid and the wide row to see one station's
  data both ways.

prediction:
  question: What must be read to average `mm` over all three stations?
  choices:
    - One run of `mm` values, stored together.
    - Every row of every partition.
    - Nothing, because each node keeps a running total.
  answer: 2
  try: SELECT avg(mm) FROM rainfall;
  shows:
    rows: ["80"]
    at_least: { partitions: 3, rows_read: 9 }
  because: |
    The values of `mm` lie among the other cells of their rows, in partitions all round the ring. Cassandra answers,
    with a warning, but on a large table such a query can time out.

tasks:
  - ask: Ask the kind of question that this layout is good at. Find the total `mm` at the station `moor`.
    start: SELECT sum(mm) FROM rainfall;
    goal:
      - at_most: { partitions: 1 }
        hint: That query visits several partitions. Name one with `WHERE station = …`.
        wrong: SELECT station, sum(mm) FROM rainfall GROUP BY station;
      - rows: ["360"]
        hint: Select only `sum(mm)`, over all the months of `moor`.
    solution: SELECT sum(mm) FROM rainfall WHERE station = 'moor';

remember: Wide-column storage is quick at reading much about one key, and slow at reading one thing about every key.
