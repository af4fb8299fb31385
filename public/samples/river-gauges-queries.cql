-- The latest readings of a gauge lie at the front of one partition.
SELECT at, level_cm FROM rivers.levels
 WHERE gauge = 3 AND day = '2026-04-12' LIMIT 6;

-- Several days are several partitions.
SELECT day, min(level_cm), max(level_cm) FROM rivers.levels
 WHERE gauge = 3 AND day IN ('2026-04-10', '2026-04-11', '2026-04-12')
 GROUP BY gauge, day;

-- Compare these two in the Partitions view, and on the ring.
SELECT gauge, count(*) FROM rivers.levels_by_gauge GROUP BY gauge;
SELECT day, count(*) FROM rivers.levels_by_day GROUP BY day;
