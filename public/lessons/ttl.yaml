format: 1
id: ttl
title: A TTL belongs to the cell
view: Clustering order

setup: |
  :clock pause
  CREATE KEYSPACE lobby WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE lobby;
  CREATE TABLE passes (guest text PRIMARY KEY, host text, floor int);
  INSERT INTO passes (guest, host, floor) VALUES ('bo', 'Ines', 2);
  INSERT INTO passes (guest, host, floor) VALUES ('ana', 'Kofi', 3) USING TTL 60;

text: |
  Ana's visitor pass was inserted with a [TTL](term:ttl) of 60 seconds. The clock is paused, and the view shows what each part
  of her row has left.

  She is sent to another floor, with a plain `UPDATE`.

prediction:
  question: What is left of her pass two minutes later?
  choices:
    - Nothing.
    - All of it, because the update cleared the TTL.
    - A row with a floor and no host.
  answer: 3
  try: |
    UPDATE passes SET floor = 5 WHERE guest = 'ana';
    :skip 2m
    SELECT guest, host, floor FROM passes WHERE guest = 'ana';
  shows:
    rows: [ana | null | 5]
  because: Each [cell](term:cell) has the TTL of the write that made it. The new `floor` has none, and one live cell keeps a row alive.

tasks:
  - ask: The pass of `bo` has the host `Ines` and floor 2, and never expires. Make the whole row last for one more hour, and then vanish.
    start: |
      UPDATE passes USING TTL 3600
         SET host = 'Ines', floor = 2
       WHERE guest = 'bo';
    goal:
      - given: ":skip 50m"
        run: SELECT host, floor FROM passes WHERE guest = 'bo';
        rows: [Ines | 2]
        hint: The pass must still be whole after 50 minutes. A TTL is in seconds.
        wrong: INSERT INTO passes (guest, host, floor) VALUES ('bo', 'Ines', 2) USING TTL 60;
      - given: ":skip 11m"
        run: SELECT host, floor FROM passes WHERE guest = 'bo' AND floor > 0 ALLOW FILTERING;
        count: 0
        hint: The floor outlives the hour. To change a cell's TTL, write the cell again with `USING TTL 3600`.
      - run: SELECT guest, host, floor FROM passes WHERE guest = 'bo';
        count: 0
        hint: Something keeps the row alive. The first `INSERT` also wrote a row marker, which `UPDATE` does not touch. Insert the whole row again, with the TTL.
        wrong: UPDATE passes USING TTL 3600 SET host = 'Ines', floor = 2 WHERE guest = 'bo';
    solution: |
      INSERT INTO passes (guest, host, floor)
      VALUES ('bo', 'Ines', 2) USING TTL 3600;

remember: A row is gone when its marker and all its cells are. To give a whole row a new TTL, insert all of it again.
