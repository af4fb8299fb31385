format: 1
id: growing-partitions
title: A partition that never stops growing
view: Partitions

setup: |
  CREATE KEYSPACE plant WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE plant;
  CREATE TABLE readings (sensor text, at timestamp, celsius float, bar float, rpm int, PRIMARY KEY (sensor, at));

text: |
  A [partition](term:partition) is never split: each of its replicas holds all of it. Large ones slow down reads, compaction and
  repair. The usual guideline is to stay under 100,000 [cells](term:cell) and 100 MB.

  The key of `readings` is `(sensor, at)`. A sensor reports three values every ten seconds, for years.

prediction:
  question: When does a sensor's partition pass 100,000 cells?
  choices: ["In four days.", "In four months.", "In four years."]
  answer: 1
  try: |
    -- Four days of one sensor.
    :generate readings 34560 series --partitions 1 --every 10s

    SELECT count(celsius) + count(bar) + count(rpm) AS cells
      FROM readings;
  shows:
    rows: ["103680"]
  because: |
    That is 8,640 rows a day, with three cells each, and nothing in the key ever starts a new partition. The Model
    screen projects such sizes for your own tables.

tasks:
  - ask: Choose the key of `readings_by_day`, so that each sensor starts a new partition every day, sorted by time.
    start: |
      DROP TABLE IF EXISTS readings_by_day;
      CREATE TABLE readings_by_day (
        sensor text, day date, at timestamp,
        celsius float, bar float, rpm int,
        PRIMARY KEY (sensor, at)
      );
    goal:
      - run: SELECT DISTINCT sensor, day FROM readings_by_day;
        hint: The partition key must be `sensor` and `day` together, in brackets of their own. As a clustering column, `day` splits nothing.
        wrong: CREATE TABLE readings_by_day (sensor text, day date, at timestamp, PRIMARY KEY (sensor, day, at));
      - run: SELECT at FROM readings_by_day WHERE sensor = 'pump' AND day = '2027-01-01' ORDER BY at;
        hint: A day has many readings. Make `at` the clustering column.
        wrong: CREATE TABLE readings_by_day (sensor text, day date, at timestamp, PRIMARY KEY ((sensor, day)));
    solution: |
      DROP TABLE IF EXISTS readings_by_day;
      CREATE TABLE readings_by_day (
        sensor text, day date, at timestamp,
        celsius float, bar float, rpm int,
        PRIMARY KEY ((sensor, day), at)
      );
      :generate readings_by_day 2000 series --partitions 4 --every 10m

remember: Ask of every partition what stops it growing. If nothing does, add a time [bucket](term:bucket) to its key.
