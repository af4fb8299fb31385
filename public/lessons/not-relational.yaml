format: 1
id: not-relational
title: No joins, no foreign keys
view: Clustering order

setup: |
  CREATE KEYSPACE library WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE library;
  CREATE TABLE authors (id int PRIMARY KEY, name text);
  CREATE TABLE books (title text PRIMARY KEY, author_id int);
  INSERT INTO authors (id, name) VALUES (1, 'Ines Varga');
  INSERT INTO authors (id, name) VALUES (2, 'Kofi Berg');
  INSERT INTO books (title, author_id) VALUES ('Salt Roads', 1);
  INSERT INTO books (title, author_id) VALUES ('The Ninth Lock', 2);

text: |
  CQL looks like SQL, but its tables are spread over many machines. A book and its author usually lie on different
  nodes, and Cassandra leaves out the features that would make one wait for the other.

  Here `books` refers to `authors` by `author_id`, as it would in a relational database. There are two authors,
  numbered 1 and 2.

prediction:
  question: You add a book by author 99. What happens?
  choices:
    - It is refused, because there is no such author.
    - It is stored.
    - It is stored, and an empty author 99 is created.
  answer: 2
  try: |
    INSERT INTO books (title, author_id)
    VALUES ('Nobody Wrote This', 99);

    SELECT * FROM books;
  shows:
    count: 3
  because: |
    There are no foreign keys, so nothing looks at `authors`. There is no `JOIN` either: a query reads one table.
    What a page needs together has to be stored together.

tasks:
  - ask: |
      A book's page shows its author's name. Make this query return `Ines Varga`:

      ```
      SELECT author_name FROM books
       WHERE title = 'Salt Roads';
      ```
    start: |
      -- ALTER TABLE … ADD gives a table a new column.
      SELECT * FROM authors;
    goal:
      - run: SELECT author_name FROM books WHERE title = 'Salt Roads';
        hint: The name cannot be fetched from another table. Give `books` a text column called `author_name`.
        wrong: SELECT name FROM books JOIN authors ON author_id = id;
      - run: SELECT author_name FROM books WHERE title = 'Salt Roads';
        rows: [Ines Varga]
        hint: The column is there, but nothing fills it for you. Write the name into the book's row with `UPDATE`.
        wrong: ALTER TABLE books ADD author_name text;
    solution: |
      ALTER TABLE books ADD author_name text;
      UPDATE books SET author_name = 'Ines Varga'
       WHERE title = 'Salt Roads';

remember: Copy a fact to wherever it is read. This is [denormalization](term:denormalization), and keeping the copies in step is your job.
