format: 1
id: nulls
title: Writing null writes something
view: Clustering order

setup: |
  CREATE KEYSPACE office WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE office;
  CREATE TABLE contacts (team text, name text, phone text, desk text, PRIMARY KEY (team, name));
  INSERT INTO contacts (team, name) VALUES ('sales', 'Ada');

text: |
  Ada has no phone and no desk, and her `INSERT` left those columns out. Bao has none either, and his `INSERT` gives
  `null` for both, as generated code often does.

prediction:
  question: How do the two rows differ?
  choices:
    - Not at all.
    - They read the same, but Bao's stores more.
    - Bao's shows `null`, and Ada's shows empty text.
  answer: 2
  try: |
    INSERT INTO contacts (team, name, phone, desk)
    VALUES ('sales', 'Bao', null, null);

    SELECT * FROM contacts WHERE team = 'sales';
  shows:
    rows: [sales | Ada | null | null, sales | Bao | null | null]
    at_least: { tombstones: 2 }
  because: |
    A write does not look at what is there, so `null` has to mean "delete any older value". Each one is stored as a
    [tombstone](term:tombstone). A column that is left out costs nothing.

tasks:
  - ask: Add `Cem` to the team `legal`, with the desk `4B` and no phone, and leave no tombstone.
    start: |
      INSERT INTO contacts (team, name, phone, desk)
      VALUES ('legal', 'Cem', null, '4B');
    goal:
      - run: SELECT name, phone, desk FROM contacts WHERE team = 'legal';
        rows: [Cem | null | 4B]
        hint: The team `legal` should hold just Cem, with the desk `4B` and no phone. Empty text is a value too.
        wrong: INSERT INTO contacts (team, name, phone, desk) VALUES ('legal', 'Cem', '', '4B');
      - run: SELECT * FROM contacts WHERE team = 'legal';
        at_most: { tombstones: 0 }
        hint: There is a tombstone, and writing again will not remove it. Use Undo in the top bar, and then leave `phone` out.
        wrong: INSERT INTO contacts (team, name, phone, desk) VALUES ('legal', 'Cem', null, '4B');
    solution: |
      INSERT INTO contacts (team, name, desk)
      VALUES ('legal', 'Cem', '4B');

remember: Write only the columns that you have. In a prepared statement, leave a value unset and do not bind null.
