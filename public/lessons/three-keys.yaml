format: 1
id: three-keys
title: Primary, partition and clustering keys
view: Partitions

setup: |
  CREATE KEYSPACE music WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE music;
  CREATE TABLE by_album_only (album text, track int, title text, PRIMARY KEY (album));
  CREATE TABLE by_both (album text, track int, title text, PRIMARY KEY ((album, track)));
  CREATE TABLE by_album (album text, track int, title text, PRIMARY KEY (album, track));
  INSERT INTO by_album (album, track, title) VALUES ('Low Tide', 1, 'Shingle');
  INSERT INTO by_album (album, track, title) VALUES ('Low Tide', 2, 'Kelp');
  INSERT INTO by_album (album, track, title) VALUES ('Low Tide', 3, 'Oar');
  INSERT INTO by_album (album, track, title) VALUES ('Embers', 1, 'Flint');
  INSERT INTO by_album (album, track, title) VALUES ('Embers', 2, 'Ash');
  INSERT INTO by_both (album, track, title) VALUES ('Low Tide', 1, 'Shingle');
  INSERT INTO by_both (album, track, title) VALUES ('Low Tide', 2, 'Kelp');
  INSERT INTO by_both (album, track, title) VALUES ('Low Tide', 3, 'Oar');
  INSERT INTO by_both (album, track, title) VALUES ('Embers', 1, 'Flint');
  INSERT INTO by_both (album, track, title) VALUES ('Embers', 2, 'Ash');
  INSERT INTO by_album_only (album, track, title) VALUES ('Low Tide', 1, 'Shingle');
  INSERT INTO by_album_only (album, track, title) VALUES ('Low Tide', 2, 'Kelp');
  INSERT INTO by_album_only (album, track, title) VALUES ('Low Tide', 3, 'Oar');
  INSERT INTO by_album_only (album, track, title) VALUES ('Embers', 1, 'Flint');
  INSERT INTO by_album_only (album, track, title) VALUES ('Embers', 2, 'Ash');

text: |
  The [primary key](term:primary-key) names one row. Its first part is the [partition key](term:partition-key), which picks the nodes. Any further
  parts are [clustering columns](term:clustering-column), which sort the rows inside a partition.

  The same five tracks, from two albums, were written to three tables:

  - `by_album_only` has the key `(album)`
  - `by_both` has `((album, track))`
  - `by_album` has `(album, track)`

prediction:
  question: Which table holds five rows in two partitions?
  choices: ["`by_album_only`", "`by_both`", "`by_album`"]
  answer: 3
  try: |
    SELECT * FROM by_album_only;
    SELECT * FROM by_both;
    SELECT * FROM by_album;
  shows:
    count: 5
    at_most: { partitions: 2 }
  because: |
    In `by_album`, the album makes the partition and the track tells its rows apart. The inner brackets of `by_both`
    put both columns in the partition key, which makes five partitions. `by_album_only` has room for one row an
    album, so it kept two. Click each statement in the result to compare them.

tasks:
  - ask: |
      Choose the key of `plays`, so that all of a listener's plays are in one partition, in order of time. A listener
      plays one thing at a time, and may play a title again.
    start: |
      DROP TABLE IF EXISTS plays;
      CREATE TABLE plays (
        listener text, at timestamp, title text,
        PRIMARY KEY (listener)
      );
    goal:
      - given: |
          TRUNCATE plays;
          INSERT INTO plays (listener, at, title) VALUES ('ana', '2027-01-01 10:00Z', 'Ash');
          INSERT INTO plays (listener, at, title) VALUES ('ana', '2027-01-01 09:00Z', 'Oar');
          INSERT INTO plays (listener, at, title) VALUES ('ana', '2027-01-01 11:00Z', 'Oar');
        run: SELECT title FROM plays WHERE listener = 'ana';
        hint: Create `plays` with the three columns, and with `listener` alone as its partition key.
        wrong: CREATE TABLE plays (listener text, at timestamp, title text, PRIMARY KEY ((listener, at)));
      - run: SELECT title FROM plays WHERE listener = 'ana';
        count: 3
        hint: Three plays were written and fewer are left. Plays with the same primary key overwrite one another.
        wrong: CREATE TABLE plays (listener text, at timestamp, title text, PRIMARY KEY (listener, title));
      - run: SELECT title FROM plays WHERE listener = 'ana';
        rows: [Oar, Ash, Oar]
        hint: The rows are not in order of time. The first clustering column decides the order.
        wrong: CREATE TABLE plays (listener text, at timestamp, title text, PRIMARY KEY (listener, title, at));
    solution: |
      DROP TABLE IF EXISTS plays;
      CREATE TABLE plays (
        listener text, at timestamp, title text,
        PRIMARY KEY (listener, at)
      );

remember: The partition key groups, the clustering columns sort, and together they make a row unique.
