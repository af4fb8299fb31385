format: 1
id: upserts
title: INSERT does not check for duplicates
view: Cell versions

setup: |
  CREATE KEYSPACE forum WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE forum;
  CREATE TABLE handles (handle text PRIMARY KEY, owner text);
  INSERT INTO handles (handle, owner) VALUES ('kit', 'Kit Osei');

text: |
  The handle `kit` belongs to Kit Osei, and `handle` is the [primary key](term:primary-key). Now Kit Moreau signs up and asks for the
  same handle.

prediction:
  question: What does a second `INSERT` with the same key do?
  choices:
    - It is refused as a duplicate.
    - It adds a second row.
    - It takes the handle from the first owner.
  answer: 3
  try: |
    INSERT INTO handles (handle, owner)
    VALUES ('kit', 'Kit Moreau');

    SELECT * FROM handles WHERE handle = 'kit';
  shows:
    rows: [kit | Kit Moreau]
  because: |
    A write does not read first, which is why it is fast. It adds a newer version of the [cell](term:cell), and the newer one
    wins. Every plain write is an [upsert](term:upsert).

tasks:
  - ask: Write one statement that gives the handle `jo` to `Jo Berg`, but leaves it alone if someone has it already.
    start: |
      INSERT INTO handles (handle, owner)
      VALUES ('jo', 'Jo Berg');
    goal:
      - given: INSERT INTO handles (handle, owner) VALUES ('jo', 'Jo Tanaka');
        prints: [applied, "False"]
        hint: If Jo Tanaka had got there first, that statement would not have been turned down. End it with `IF NOT EXISTS`.
        wrong: INSERT INTO handles (handle, owner) VALUES ('jo', 'Jo Berg');
      - given: DELETE FROM handles WHERE handle = 'jo';
        prints: ["True"]
        hint: The statement must be applied when `jo` is free.
      - run: SELECT owner FROM handles WHERE handle = 'jo';
        rows: [Jo Berg]
        hint: The owner of `jo` should be `Jo Berg`.
    solution: |
      INSERT INTO handles (handle, owner)
      VALUES ('jo', 'Jo Berg') IF NOT EXISTS;

remember: A condition makes a write a [lightweight transaction](term:lightweight-transaction). It costs several round trips, so keep it for where a clash matters.
