format: 1
id: column-families
title: Column families
view: Clustering order
shell: cli

setup: |
  create keyspace garden;
  use garden;
  create column family beds with comparator = UTF8Type and key_validation_class = UTF8Type and default_validation_class = UTF8Type;
  set beds['south']['sage'] = '2 plants';
  set beds['south']['basil'] = '6 plants';
  create column family rain with comparator = UTF8Type and key_validation_class = UTF8Type and default_validation_class = UTF8Type;
  set rain['may']['2'] = '4 mm';

text: |
  Before CQL, Cassandra had [column families](term:column-family), and a shell called cassandra-cli. A row is a key and any
  number of columns. Each column is a name, a value and a timestamp, and every row can have names of its own.

  So the names often hold data. In `rain`, a row is a month and a column's name is a day. The family's
  [comparator](term:comparator), here `UTF8Type`, keeps the names sorted. Day 2 is there already.

prediction:
  question: You add day 9 and then day 10. In what order do the columns come back?
  choices: ["2, 9, 10.", "10, 2, 9.", "10, 9, 2."]
  answer: 2
  try: |
    set rain['may']['9'] = '1 mm';
    set rain['may']['10'] = '7 mm';
    get rain['may'];
  shows:
    prints_in_order: [name=10, name=2, name=9]
  because: As text, "10" comes before "2". In CQL's terms, the row is a [partition](term:partition) and the column's name is a [clustering column](term:clustering-column).

tasks:
  - ask: A comparator cannot be swapped for one that sorts differently. Create a family `rainfall` whose days sort as numbers.
    start: |
      create column family rainfall
        with comparator = UTF8Type
        and key_validation_class = UTF8Type
        and default_validation_class = UTF8Type;
    goal:
      - given: |
          set rainfall['june']['10'] = 'wet';
          set rainfall['june']['9'] = 'dry';
        run: get rainfall['june'];
        prints_in_order: [name=9, name=10]
        hint: Use a comparator for numbers, such as `LongType`. If `rainfall` exists, first run `drop column family rainfall;`.
        wrong: create column family rainfall with comparator = AsciiType and key_validation_class = UTF8Type and default_validation_class = UTF8Type;
    solution: |
      create column family rainfall
        with comparator = LongType
        and key_validation_class = UTF8Type
        and default_validation_class = UTF8Type;

remember: A column family is a map from row keys to sorted maps of columns. A CQL table is the same idea with a schema on top.
