-- A week of readings from twelve river gauges, under a sound key and under two poor ones.
DROP KEYSPACE IF EXISTS rivers;
CREATE KEYSPACE rivers
  WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
USE rivers;

-- Each gauge starts a new partition every day, so none grows for ever.
CREATE TABLE levels (
  gauge int,
  day date,
  at timestamp,
  level_cm int,
  PRIMARY KEY ((gauge, day), at)
) WITH CLUSTERING ORDER BY (at DESC)
  AND compaction = {'class': 'TimeWindowCompactionStrategy', 'compaction_window_unit': 'DAYS', 'compaction_window_size': 1};

-- Nothing here stops a partition from growing.
CREATE TABLE levels_by_gauge (
  gauge int,
  at timestamp,
  level_cm int,
  PRIMARY KEY (gauge, at)
) WITH CLUSTERING ORDER BY (at DESC);

-- All of a day's writes go to the same three nodes.
CREATE TABLE levels_by_day (
  day date,
  at timestamp,
  gauge int,
  level_cm int,
  PRIMARY KEY (day, at, gauge)
);

:generate levels 4032 series --partitions 12 --every 30m --from 2026-04-06
:generate levels_by_gauge 4032 series --partitions 12 --every 30m --from 2026-04-06
:generate levels_by_day 4032 series --partitions 12 --every 30m --from 2026-04-06
