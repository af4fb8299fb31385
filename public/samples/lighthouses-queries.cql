-- One partition, one slice of its rows.
SELECT at, wind, sky FROM coast.logbook
 WHERE lighthouse = 'gull rock'
   AND at >= '2026-03-01 09:00Z';

-- An update adds a version of the cell.
UPDATE coast.logbook SET wind = 40
 WHERE lighthouse = 'gull rock'
   AND at = '2026-03-01 12:00Z';

-- Partitions come back in token order.
SELECT lighthouse, at, wind FROM coast.logbook;

-- This one is refused. Run it to see why.
SELECT * FROM coast.logbook WHERE wind > 25;
