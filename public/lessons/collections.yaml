format: 1
id: collections
title: Collections are for a few things
view: Clustering order

setup: |
  CREATE KEYSPACE gigs WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE gigs;
  CREATE TABLE bands (name text PRIMARY KEY, genres frozen<set<text>>, fans set<text>);
  INSERT INTO bands (name, genres, fans) VALUES ('Tin Owls', {'folk', 'jazz'}, {'ana', 'bo', 'cy'});
  UPDATE bands SET fans = fans + {'di', 'ed'} WHERE name = 'Tin Owls';

text: |
  A band's `fans` are a set. In such a [collection](term:collection) each element is a [cell](term:cell) of its own, so one can be added
  without touching the rest. Its `genres` are *frozen*: one cell, which can only be replaced whole.

  The Tin Owls have five fans, and hope for a million.

prediction:
  question: How many fans does `SELECT fans … LIMIT 2` return?
  choices: ["Two.", "All five.", "None: it is refused."]
  answer: 2
  try: |
    SELECT fans FROM bands
     WHERE name = 'Tin Owls' LIMIT 2;
  shows:
    rows: ["{'ana', 'bo', 'cy', 'di', 'ed'}"]
  because: Limits and pages count rows, and the whole set is inside one row. With a million fans, this one answer would carry them all.

tasks:
  - ask: Create a table `fans` with the text columns `band` and `fan`, from which a band's fans can be read two at a time.
    start: |
      DROP TABLE IF EXISTS fans;
      CREATE TABLE fans (
        band text, fan text,
        PRIMARY KEY (band)
      );
    goal:
      - given: |
          TRUNCATE fans;
          INSERT INTO fans (band, fan) VALUES ('Tin Owls', 'ana');
          INSERT INTO fans (band, fan) VALUES ('Tin Owls', 'bo');
          INSERT INTO fans (band, fan) VALUES ('Tin Owls', 'cy');
          INSERT INTO fans (band, fan) VALUES ('Tin Owls', 'di');
        run: SELECT fan FROM fans WHERE band = 'Tin Owls' AND fan > 'ana' ORDER BY fan ASC LIMIT 2;
        rows: [bo, cy]
        hint: Give each fan a row. Partition by `band`, and make `fan` a clustering column of type `text`.
        wrong: CREATE TABLE fans (band text PRIMARY KEY, fan frozen<set<text>>);
    solution: |
      DROP TABLE IF EXISTS fans;
      CREATE TABLE fans (
        band text, fan text,
        PRIMARY KEY (band, fan)
      );

remember: Use a collection for a handful of values that are read together. What keeps growing belongs in rows, and at last in [buckets](term:bucket).
