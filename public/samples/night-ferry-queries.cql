-- The cabins that are taken on one sailing.
SELECT cabin, passenger, vehicle FROM ferry.cabins
 WHERE route = 'skerry' AND night = '2026-06-05';

-- Cabin 101 is taken, so this is not applied. See How it ran for the rounds of Paxos.
INSERT INTO ferry.cabins (route, night, cabin, passenger)
VALUES ('skerry', '2026-06-05', 101, 'Zora') IF NOT EXISTS;

-- Cabin 120 is free. Hold it for ten minutes.
INSERT INTO ferry.cabins (route, night, cabin, passenger)
VALUES ('skerry', '2026-06-05', 120, 'Zora') IF NOT EXISTS USING TTL 600;
SELECT * FROM ferry.trips WHERE passenger = 'Zora';

-- The hold lapses, in the view too.
:skip 11m
SELECT * FROM ferry.trips WHERE passenger = 'Zora';
