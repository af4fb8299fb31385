format: 1
id: design-sensors
title: Sensors
view: Partitions

setup: |
  CREATE KEYSPACE cold_store WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE cold_store;
  CREATE TABLE readings (sensor text, at timestamp, celsius float, PRIMARY KEY (sensor, at));
  :generate readings 600 series --partitions 20 --every 10s

text: |
  A chain of cold stores has 400 sensors. Each reports every ten seconds, all at the same moments, and readings are
  kept for two years. The table `readings` is a first draft.

  Create as many tables as you like, each with all the columns of the draft. A key may also use a time [bucket](term:bucket)
  called `minute`, `hour`, `day`, `week`, `month` or `year`, and `shard`, which has eight values.

  Your tables can stay empty. Their keys are tried on generated data, and each query is scored on its best table: 50
  points for cost, 25 for partition size and 25 for balance.

tasks:
  - ask: |
      Design tables for both queries. A score of 90 passes.

      1. A sensor's readings from the last half day.
      2. The readings of all sensors at one moment.
    start: |
      DROP TABLE IF EXISTS readings_by_sensor;
      CREATE TABLE readings_by_sensor (
        sensor text, at timestamp, celsius float,
        PRIMARY KEY (sensor, at)
      );
      :generate readings_by_sensor 600 series --partitions 20 --every 10m
    goal:
      - design:
          table: readings
          subjects: 400
          distribution: series
          every_seconds: 10
          keep_days: 730
          queries:
            - ask: A sensor's recent readings
              cql: SELECT * FROM readings WHERE sensor = ? AND at >= ?
              partitions: 3
            - ask: All sensors at one moment
              cql: SELECT * FROM readings WHERE at = ?
              partitions: 8
          pass: 90
        hint: A partition for each sensor grows for ever, and a partition for each moment takes every write. Each wants a different kind of [bucket](term:bucket).
        wrong: |
          CREATE TABLE a (sensor text, day date, at timestamp, celsius float, PRIMARY KEY ((sensor, day), at));
          CREATE TABLE b (sensor text, at timestamp, celsius float, PRIMARY KEY (at, sensor));
    solution: |
      DROP TABLE IF EXISTS readings_by_sensor;
      CREATE TABLE readings_by_sensor (
        sensor text, day date, at timestamp, celsius float,
        PRIMARY KEY ((sensor, day), at)
      );

      DROP TABLE IF EXISTS readings_by_moment;
      CREATE TABLE readings_by_moment (
        at timestamp, shard int, sensor text, celsius float,
        PRIMARY KEY ((at, shard), sensor)
      );

remember: A time bucket bounds a partition's size. A shard spreads the writes of one moment. Both cost extra reads.
