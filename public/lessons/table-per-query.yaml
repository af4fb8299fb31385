format: 1
id: table-per-query
title: A table for each query
view: Ring

setup: |
  CREATE KEYSPACE club WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE club;
  CREATE TABLE members (id int PRIMARY KEY, email text, name text);
  INSERT INTO members (id, email, name) VALUES (1, 'ada@example.org', 'Ada');
  INSERT INTO members (id, email, name) VALUES (2, 'bao@example.org', 'Bao');
  INSERT INTO members (id, email, name) VALUES (3, 'cem@example.org', 'Cem');

text: |
  A relational design starts from the things: members, orders, products. The table `members` was made that way, with
  `id` as its key. But people sign in with their e-mail address.

prediction:
  question: The table has three rows. What happens when you look one up by `email`?
  choices:
    - It works, since the table is small.
    - It is refused.
    - It returns no rows.
  answer: 2
  try: |
    SELECT name FROM members
     WHERE email = 'bao@example.org';
  shows:
    refused: invalid
  because: |
    Without the [partition key](term:partition-key) there is no token, so the row could be on any node. Cassandra judges a query by its
    shape, and not by how much data there is today.

tasks:
  - ask: Create `members_by_email`, which finds a `name` by `email` in one partition. Put Bao, `bao@example.org`, in it.
    start: |
      DROP TABLE IF EXISTS members_by_email;
      CREATE TABLE members_by_email (
        id int, email text, name text,
        PRIMARY KEY (id)
      );
    goal:
      - run: SELECT DISTINCT email FROM members_by_email;
        hint: The query knows only the address, so `email` must be the whole partition key of `members_by_email`.
        wrong: CREATE TABLE members_by_email (id int, email text, name text, PRIMARY KEY (id, email));
      - run: SELECT name FROM members_by_email WHERE email = 'bao@example.org';
        rows: [Bao]
        hint: The key is right, but Bao is not in the table. The application writes each member to both tables.
        wrong: CREATE TABLE members_by_email (id int, email text, name text, PRIMARY KEY (email));
    solution: |
      DROP TABLE IF EXISTS members_by_email;
      CREATE TABLE members_by_email (
        id int, email text, name text,
        PRIMARY KEY (email)
      );
      INSERT INTO members_by_email (id, email, name)
      VALUES (2, 'bao@example.org', 'Bao');

remember: List the queries first, and give each a table whose partition key is what that query knows.
