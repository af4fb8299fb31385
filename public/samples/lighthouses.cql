-- The logbooks of twelve invented lighthouses. Run all of this to put the sample back as it was.
DROP KEYSPACE IF EXISTS coast;
CREATE KEYSPACE coast
  WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
USE coast;

CREATE TYPE signal (colour text, flashes int, period_s int);

-- One row in each partition.
CREATE TABLE lighthouses (
  name text PRIMARY KEY,
  shore text,
  height_m int,
  light frozen<signal>
);
CREATE INDEX lighthouses_by_shore ON lighthouses (shore) USING 'sai';

-- One partition for each lighthouse, with its entries newest first.
CREATE TABLE logbook (
  lighthouse text,
  at timestamp,
  keeper text STATIC,
  wind int,
  sky text,
  ships set<text>,
  PRIMARY KEY (lighthouse, at)
) WITH CLUSTERING ORDER BY (at DESC);

INSERT INTO lighthouses (name, shore, height_m, light) VALUES ('gull rock', 'north', 32, {colour: 'white', flashes: 4, period_s: 5});
INSERT INTO lighthouses (name, shore, height_m, light) VALUES ('cape ash', 'west', 16, {colour: 'white', flashes: 3, period_s: 5});
INSERT INTO lighthouses (name, shore, height_m, light) VALUES ('old tern', 'north', 44, {colour: 'white', flashes: 1, period_s: 5});
INSERT INTO lighthouses (name, shore, height_m, light) VALUES ('salt head', 'east', 39, {colour: 'green', flashes: 1, period_s: 10});
INSERT INTO lighthouses (name, shore, height_m, light) VALUES ('low skerry', 'west', 17, {colour: 'green', flashes: 1, period_s: 5});
INSERT INTO lighthouses (name, shore, height_m, light) VALUES ('grey nab', 'south', 26, {colour: 'white', flashes: 4, period_s: 5});
INSERT INTO lighthouses (name, shore, height_m, light) VALUES ('far ness', 'east', 26, {colour: 'white', flashes: 2, period_s: 15});
INSERT INTO lighthouses (name, shore, height_m, light) VALUES ('kelp bay', 'south', 38, {colour: 'white', flashes: 1, period_s: 15});
INSERT INTO lighthouses (name, shore, height_m, light) VALUES ('two sisters', 'west', 47, {colour: 'white', flashes: 1, period_s: 10});
INSERT INTO lighthouses (name, shore, height_m, light) VALUES ('iron point', 'north', 35, {colour: 'white', flashes: 1, period_s: 5});
INSERT INTO lighthouses (name, shore, height_m, light) VALUES ('seal ledge', 'east', 51, {colour: 'white', flashes: 4, period_s: 20});
INSERT INTO lighthouses (name, shore, height_m, light) VALUES ('last light', 'south', 32, {colour: 'green', flashes: 4, period_s: 15});

INSERT INTO logbook (lighthouse, keeper) VALUES ('gull rock', 'Ines');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('gull rock', '2026-03-01 06:00Z', 9, 'fog');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('gull rock', '2026-03-01 07:00Z', 12, 'fog');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('gull rock', '2026-03-01 08:00Z', 14, 'haze');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('gull rock', '2026-03-01 09:00Z', 18, 'rain');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('gull rock', '2026-03-01 10:00Z', 81, 'rain');
INSERT INTO logbook (lighthouse, at, wind) VALUES ('gull rock', '2026-03-01 11:00Z', 23);
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('gull rock', '2026-03-01 12:00Z', 27, 'squall');

INSERT INTO logbook (lighthouse, keeper) VALUES ('cape ash', 'Tomas');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('cape ash', '2026-03-01 06:00Z', 13, 'rain');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('cape ash', '2026-03-01 07:00Z', 6, 'clear');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('cape ash', '2026-03-01 08:00Z', 20, 'fog');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('cape ash', '2026-03-01 09:00Z', 9, 'haze');

INSERT INTO logbook (lighthouse, keeper) VALUES ('old tern', 'Maren');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('old tern', '2026-03-01 06:00Z', 8, 'fog');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('old tern', '2026-03-01 07:00Z', 17, 'clear');

INSERT INTO logbook (lighthouse, keeper) VALUES ('salt head', 'Yusuf');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('salt head', '2026-03-01 06:00Z', 25, 'clear');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('salt head', '2026-03-01 07:00Z', 28, 'rain');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('salt head', '2026-03-01 08:00Z', 22, 'haze');

INSERT INTO logbook (lighthouse, keeper) VALUES ('low skerry', 'Ada');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('low skerry', '2026-03-01 06:00Z', 14, 'haze');

INSERT INTO logbook (lighthouse, keeper) VALUES ('grey nab', 'Kofi');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('grey nab', '2026-03-01 06:00Z', 23, 'fog');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('grey nab', '2026-03-01 07:00Z', 22, 'fog');

INSERT INTO logbook (lighthouse, keeper) VALUES ('far ness', 'Liv');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('far ness', '2026-03-01 06:00Z', 6, 'clear');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('far ness', '2026-03-01 07:00Z', 12, 'fog');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('far ness', '2026-03-01 08:00Z', 26, 'clear');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('far ness', '2026-03-01 09:00Z', 5, 'haze');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('far ness', '2026-03-01 10:00Z', 24, 'rain');

INSERT INTO logbook (lighthouse, keeper) VALUES ('kelp bay', 'Ravi');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('kelp bay', '2026-03-01 06:00Z', 25, 'fog');

INSERT INTO logbook (lighthouse, keeper) VALUES ('two sisters', 'Noor');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('two sisters', '2026-03-01 06:00Z', 13, 'fog');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('two sisters', '2026-03-01 07:00Z', 25, 'haze');

INSERT INTO logbook (lighthouse, keeper) VALUES ('iron point', 'Emil');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('iron point', '2026-03-01 06:00Z', 4, 'fog');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('iron point', '2026-03-01 07:00Z', 15, 'clear');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('iron point', '2026-03-01 08:00Z', 23, 'clear');

INSERT INTO logbook (lighthouse, keeper) VALUES ('seal ledge', 'Hana');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('seal ledge', '2026-03-01 06:00Z', 19, 'clear');

INSERT INTO logbook (lighthouse, keeper) VALUES ('last light', 'Oren');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('last light', '2026-03-01 06:00Z', 10, 'haze');
INSERT INTO logbook (lighthouse, at, wind, sky) VALUES ('last light', '2026-03-01 07:00Z', 8, 'clear');

-- Everything so far goes into SSTables, which never change. What follows lands on top of them.
nodetool flush coast

-- The noon wind is corrected twice, so its cell has three versions.
UPDATE logbook SET wind = 31 WHERE lighthouse = 'gull rock' AND at = '2026-03-01 12:00Z';
nodetool flush coast
UPDATE logbook SET wind = 34 WHERE lighthouse = 'gull rock' AND at = '2026-03-01 12:00Z';

-- Each element of a set is a cell of its own.
UPDATE logbook SET ships = ships + {'Petrel'} WHERE lighthouse = 'gull rock' AND at = '2026-03-01 11:00Z';

-- A cell that expires in a week.
UPDATE logbook USING TTL 604800 SET sky = 'gale' WHERE lighthouse = 'gull rock' AND at = '2026-03-01 11:00Z';

-- A delete is a write too: a tombstone for a row, and one for a cell.
DELETE FROM logbook WHERE lighthouse = 'gull rock' AND at = '2026-03-01 10:00Z';
DELETE sky FROM logbook WHERE lighthouse = 'gull rock' AND at = '2026-03-01 09:00Z';
