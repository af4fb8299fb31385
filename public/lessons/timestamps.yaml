format: 1
id: timestamps
title: The last write sent may lose
view: Cell versions

setup: |
  :clock pause
  :skew n2 -1m
  CREATE KEYSPACE cafe WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE cafe;
  CREATE TABLE prices (item text PRIMARY KEY, cents int);
  INSERT INTO prices (item, cents) VALUES ('tea', 250);

text: |
  Every write carries a [timestamp](term:timestamp). Most drivers take it from the client's clock. When they give none, as here,
  the [coordinator](term:coordinator) uses its own.

  The price of tea has just been set to 250 through `n1`. The clock of `n2` is one minute slow.

prediction:
  question: Next, the price is set to 300 through `n2`. What does a read return?
  choices: ["300, the later write.", "250, and nobody is told.", "250, because the update is refused."]
  answer: 2
  try: |
    :coordinator n2
    UPDATE prices SET cents = 300 WHERE item = 'tea';
    SELECT cents FROM prices WHERE item = 'tea';
  shows:
    rows: ["250"]
  because: The update succeeded, with a timestamp a minute in the past. Replicas compare timestamps, and pay no heed to the order of arrival.

tasks:
  - ask: Make the price 300, in a way that lets the next change through `n2` work too. `:skew n2 0` puts its clock right.
    start: |
      UPDATE prices SET cents = 300 WHERE item = 'tea';
      SELECT cents FROM prices WHERE item = 'tea';
    goal:
      - run: SELECT cents FROM prices WHERE item = 'tea';
        rows: ["300"]
        hint: The write of 250 still has the highest timestamp. Mend the clock, and then write again.
        wrong: UPDATE prices SET cents = 300 WHERE item = 'tea';
      - given: |
          :coordinator n2
          UPDATE prices SET cents = 320 WHERE item = 'tea';
        run: SELECT cents FROM prices WHERE item = 'tea';
        rows: ["320"]
        hint: The next update through `n2` would be lost. Either its clock is still slow, or you wrote a timestamp in the future, which beats every write until then. Undo takes that back.
        wrong: UPDATE prices USING TIMESTAMP 4000000000000000 SET cents = 300 WHERE item = 'tea';
    solution: |
      :skew n2 0
      UPDATE prices SET cents = 300 WHERE item = 'tea';
      SELECT cents FROM prices WHERE item = 'tea';

remember: The highest timestamp wins, cell by cell. Keep every clock that stamps writes in step.
