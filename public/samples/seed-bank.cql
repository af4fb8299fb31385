-- A community seed bank: a table for each query, collections, counters and an index.
DROP KEYSPACE IF EXISTS seed_bank;
CREATE KEYSPACE seed_bank
  WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
USE seed_bank;

-- One variety, by its name.
CREATE TABLE varieties (
  name text PRIMARY KEY,
  crop text,
  days int,
  traits set<text>,
  sowing map<text, int>
);
CREATE INDEX varieties_by_trait ON varieties (traits) USING 'sai';

-- The same varieties again, so that a crop's can be listed, quickest first.
CREATE TABLE varieties_by_crop (
  crop text,
  days int,
  name text,
  family text STATIC,
  PRIMARY KEY (crop, days, name)
);

-- A counter needs a table of its own.
CREATE TABLE packets_lent (
  year int,
  name text,
  packets counter,
  PRIMARY KEY (year, name)
);

INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('Blue Ladder', 'bean', 62, {'compact', 'hardy'}, {'depth_cm': 4, 'gap_cm': 45});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('Tinker', 'bean', 59, {'compact', 'sweet'}, {'depth_cm': 1, 'gap_cm': 45});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('Long Supper', 'bean', 72, {'compact', 'hardy'}, {'depth_cm': 2, 'gap_cm': 30});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('Speckled Hen', 'bean', 63, {'compact', 'early'}, {'depth_cm': 3, 'gap_cm': 20});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('First Frost', 'pea', 66, {'early', 'sweet'}, {'depth_cm': 3, 'gap_cm': 30});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('Pocket Green', 'pea', 69, {'compact', 'keeps well'}, {'depth_cm': 3, 'gap_cm': 45});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('Tall Abbot', 'pea', 74, {'early', 'sweet'}, {'depth_cm': 2, 'gap_cm': 45});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('Ember', 'tomato', 85, {'compact', 'hardy'}, {'depth_cm': 3, 'gap_cm': 30});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('Dusk Plum', 'tomato', 84, {'early', 'heavy crop'}, {'depth_cm': 4, 'gap_cm': 30});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('Little Lantern', 'tomato', 81, {'early', 'heavy crop'}, {'depth_cm': 2, 'gap_cm': 30});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('Old Kettle', 'tomato', 76, {'compact', 'sweet'}, {'depth_cm': 1, 'gap_cm': 45});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('Iron Leaf', 'kale', 72, {'heavy crop', 'sweet'}, {'depth_cm': 3, 'gap_cm': 20});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('Winter Lace', 'kale', 61, {'compact', 'heavy crop'}, {'depth_cm': 2, 'gap_cm': 45});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('Quick Ruby', 'radish', 33, {'heavy crop', 'keeps well'}, {'depth_cm': 3, 'gap_cm': 20});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('White Icicle Minor', 'radish', 32, {'compact', 'sweet'}, {'depth_cm': 2, 'gap_cm': 30});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('Barn Door', 'squash', 91, {'early', 'hardy'}, {'depth_cm': 3, 'gap_cm': 45});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('Sugar Boat', 'squash', 88, {'compact', 'hardy'}, {'depth_cm': 1, 'gap_cm': 30});
INSERT INTO varieties (name, crop, days, traits, sowing) VALUES ('Grey Moon', 'squash', 98, {'compact', 'hardy'}, {'depth_cm': 3, 'gap_cm': 30});

INSERT INTO varieties_by_crop (crop, family) VALUES ('bean', 'legume');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('bean', 62, 'Blue Ladder');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('bean', 59, 'Tinker');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('bean', 72, 'Long Supper');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('bean', 63, 'Speckled Hen');
INSERT INTO varieties_by_crop (crop, family) VALUES ('pea', 'legume');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('pea', 66, 'First Frost');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('pea', 69, 'Pocket Green');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('pea', 74, 'Tall Abbot');
INSERT INTO varieties_by_crop (crop, family) VALUES ('tomato', 'nightshade');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('tomato', 85, 'Ember');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('tomato', 84, 'Dusk Plum');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('tomato', 81, 'Little Lantern');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('tomato', 76, 'Old Kettle');
INSERT INTO varieties_by_crop (crop, family) VALUES ('kale', 'brassica');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('kale', 72, 'Iron Leaf');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('kale', 61, 'Winter Lace');
INSERT INTO varieties_by_crop (crop, family) VALUES ('radish', 'brassica');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('radish', 33, 'Quick Ruby');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('radish', 32, 'White Icicle Minor');
INSERT INTO varieties_by_crop (crop, family) VALUES ('squash', 'cucurbit');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('squash', 91, 'Barn Door');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('squash', 88, 'Sugar Boat');
INSERT INTO varieties_by_crop (crop, days, name) VALUES ('squash', 98, 'Grey Moon');

UPDATE packets_lent SET packets = packets + 4 WHERE year = 2025 AND name = 'Blue Ladder';
UPDATE packets_lent SET packets = packets + 19 WHERE year = 2026 AND name = 'Blue Ladder';
UPDATE packets_lent SET packets = packets + 20 WHERE year = 2025 AND name = 'First Frost';
UPDATE packets_lent SET packets = packets + 8 WHERE year = 2026 AND name = 'First Frost';
UPDATE packets_lent SET packets = packets + 20 WHERE year = 2025 AND name = 'Ember';
UPDATE packets_lent SET packets = packets + 36 WHERE year = 2026 AND name = 'Ember';
UPDATE packets_lent SET packets = packets + 20 WHERE year = 2025 AND name = 'Iron Leaf';
UPDATE packets_lent SET packets = packets + 14 WHERE year = 2026 AND name = 'Iron Leaf';
UPDATE packets_lent SET packets = packets + 40 WHERE year = 2025 AND name = 'Quick Ruby';
UPDATE packets_lent SET packets = packets + 18 WHERE year = 2026 AND name = 'Quick Ruby';
UPDATE packets_lent SET packets = packets + 12 WHERE year = 2025 AND name = 'Barn Door';
UPDATE packets_lent SET packets = packets + 29 WHERE year = 2026 AND name = 'Barn Door';
