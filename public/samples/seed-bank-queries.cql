-- A crop's varieties, quickest first. The family is stored once, in a static cell.
SELECT family, days, name FROM seed_bank.varieties_by_crop WHERE crop = 'bean';

-- A new variety goes into both tables, or neither.
BEGIN BATCH
  INSERT INTO seed_bank.varieties (name, crop, days) VALUES ('Harbour Wax', 'bean', 52);
  INSERT INTO seed_bank.varieties_by_crop (crop, days, name) VALUES ('bean', 52, 'Harbour Wax');
APPLY BATCH;

-- Each element of a set is a cell.
UPDATE seed_bank.varieties SET traits = traits + {'hardy'} WHERE name = 'Blue Ladder';

-- The index has to ask all round the ring.
SELECT name, crop FROM seed_bank.varieties WHERE traits CONTAINS 'hardy';

UPDATE seed_bank.packets_lent SET packets = packets + 1 WHERE year = 2026 AND name = 'Ember';
SELECT name, packets FROM seed_bank.packets_lent WHERE year = 2026;
