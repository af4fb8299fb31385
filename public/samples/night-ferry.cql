-- Cabins on an overnight ferry: conditional writes, holds that expire, a user type and a materialized view.
DROP KEYSPACE IF EXISTS ferry;
CREATE KEYSPACE ferry
  WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
USE ferry;

CREATE TYPE vehicle (kind text, length_cm int);

-- One partition for each sailing, with a row for each cabin that is taken.
CREATE TABLE cabins (
  route text,
  night date,
  cabin int,
  passenger text,
  vehicle frozen<vehicle>,
  PRIMARY KEY ((route, night), cabin)
);

-- Cassandra keeps a view in step by itself. A real cluster has views turned off until its operator enables them.
CREATE MATERIALIZED VIEW trips AS
  SELECT passenger, night, route, cabin FROM cabins
   WHERE passenger IS NOT NULL AND route IS NOT NULL AND night IS NOT NULL AND cabin IS NOT NULL
  PRIMARY KEY (passenger, night, route, cabin);

INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('skerry', '2026-06-05', 101, 'Hana', {kind: 'bicycle', length_cm: 180});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('skerry', '2026-06-05', 108, 'Elif', {kind: 'car', length_cm: 410});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('skerry', '2026-06-05', 111, 'Cem', {kind: 'car', length_cm: 390});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('skerry', '2026-06-06', 101, 'Femi', {kind: 'bicycle', length_cm: 180});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('skerry', '2026-06-06', 107, 'Lena', {kind: 'bicycle', length_cm: 180});
INSERT INTO cabins (route, night, cabin, passenger) VALUES ('skerry', '2026-06-06', 116, 'Elif');
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('skerry', '2026-06-07', 101, 'Lena', {kind: 'van', length_cm: 590});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('skerry', '2026-06-07', 103, 'Cem', {kind: 'van', length_cm: 590});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('skerry', '2026-06-07', 118, 'Jonas', {kind: 'van', length_cm: 590});
INSERT INTO cabins (route, night, cabin, passenger) VALUES ('long sound', '2026-06-05', 101, 'Ines');
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('long sound', '2026-06-05', 103, 'Elif', {kind: 'bicycle', length_cm: 180});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('long sound', '2026-06-05', 112, 'Gus', {kind: 'bicycle', length_cm: 180});
INSERT INTO cabins (route, night, cabin, passenger) VALUES ('long sound', '2026-06-05', 117, 'Dara');
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('long sound', '2026-06-06', 101, 'Hana', {kind: 'van', length_cm: 590});
INSERT INTO cabins (route, night, cabin, passenger) VALUES ('long sound', '2026-06-06', 105, 'Dara');
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('long sound', '2026-06-06', 108, 'Ada', {kind: 'car', length_cm: 450});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('long sound', '2026-06-06', 109, 'Jonas', {kind: 'car', length_cm: 410});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('long sound', '2026-06-06', 112, 'Elif', {kind: 'car', length_cm: 390});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('long sound', '2026-06-06', 116, 'Cem', {kind: 'van', length_cm: 590});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('long sound', '2026-06-07', 101, 'Dara', {kind: 'car', length_cm: 460});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('long sound', '2026-06-07', 103, 'Jonas', {kind: 'van', length_cm: 590});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('long sound', '2026-06-07', 108, 'Cem', {kind: 'car', length_cm: 420});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('long sound', '2026-06-07', 116, 'Femi', {kind: 'bicycle', length_cm: 180});
INSERT INTO cabins (route, night, cabin, passenger) VALUES ('long sound', '2026-06-07', 117, 'Elif');
INSERT INTO cabins (route, night, cabin, passenger) VALUES ('long sound', '2026-06-07', 118, 'Ines');
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('north isles', '2026-06-05', 101, 'Elif', {kind: 'bicycle', length_cm: 180});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('north isles', '2026-06-05', 106, 'Kofi', {kind: 'bicycle', length_cm: 180});
INSERT INTO cabins (route, night, cabin, passenger) VALUES ('north isles', '2026-06-05', 114, 'Ada');
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('north isles', '2026-06-06', 101, 'Ada', {kind: 'bicycle', length_cm: 180});
INSERT INTO cabins (route, night, cabin, passenger) VALUES ('north isles', '2026-06-06', 107, 'Jonas');
INSERT INTO cabins (route, night, cabin, passenger) VALUES ('north isles', '2026-06-06', 108, 'Elif');
INSERT INTO cabins (route, night, cabin, passenger) VALUES ('north isles', '2026-06-07', 101, 'Ines');
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('north isles', '2026-06-07', 107, 'Hana', {kind: 'van', length_cm: 590});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('north isles', '2026-06-07', 112, 'Lena', {kind: 'bicycle', length_cm: 180});
INSERT INTO cabins (route, night, cabin, passenger, vehicle) VALUES ('north isles', '2026-06-07', 115, 'Kofi', {kind: 'car', length_cm: 470});
