format: 1
id: super-columns
title: Super columns
view: Clustering order
shell: cli

setup: |
  create keyspace book;
  use book;
  create column family contacts with column_type = Super and comparator = UTF8Type and subcomparator = UTF8Type and key_validation_class = UTF8Type and default_validation_class = UTF8Type;
  set contacts['ana']['home']['town'] = 'Alderby';
  set contacts['ana']['home']['phone'] = '555 0101';
  set contacts['ana']['work']['town'] = 'Colne Bay';
  set contacts['ana']['work']['phone'] = '555 0102';

text: |
  A [super column](term:super-column) adds one level. Its value is a sorted map of subcolumns, so a value has three coordinates:

  ```
  contacts['ana']['home']['town']
  ```

  These are the row, the super column and the subcolumn. Ana has a `home` and a `work`, each with a `town` and a `phone`.

prediction:
  question: What does `count contacts['ana']` report?
  choices: ["One, for the row.", "Two, for the super columns.", "Four, for the subcolumns."]
  answer: 2
  try: |
    count contacts['ana'];
  shows:
    prints: ["2"]
  because: |
    Counts and limits apply to the level below the one that you name. CQL has no super columns. It gets the same nesting from
    two [clustering columns](term:clustering-column), and can go deeper.

tasks:
  - ask: Ana has retired. Remove all of her `work`, keep her `home`, and add a `cabin` whose `town` is `Brook End`.
    start: |
      get contacts['ana'];
    goal:
      - run: get contacts['ana']['home'];
        prints: [Alderby, 555 0101]
        hint: Her home is gone too. Undo, and name the super column when you delete.
        wrong: del contacts['ana'];
      - run: get contacts['ana']['work'];
        never_prints: [name=]
        hint: Some of `work` is left. `del contacts['ana']['work'];` removes a super column with all that is in it.
        wrong: del contacts['ana']['work']['phone'];
      - run: get contacts['ana']['cabin']['town'];
        prints: [value=Brook End]
        hint: A super column needs no declaring. `set` a subcolumn of `cabin`, and it is there.
        wrong: del contacts['ana']['work'];
    solution: |
      del contacts['ana']['work'];
      set contacts['ana']['cabin']['town'] = 'Brook End';
      get contacts['ana'];

remember: Super columns group the columns of a row. You will meet them in older books, and use clustering columns instead.
