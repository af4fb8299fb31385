format: 1
id: hbase-versions
title: Families and versions
view: Cell versions
shell: hbase

setup: |
  create 'stock', 'about', {NAME => 'price', VERSIONS => 3}
  put 'stock', 'tea', 'about:shelf', 'A1', 1000
  put 'stock', 'tea', 'price:eur', '2.10', 1000
  put 'stock', 'tea', 'price:eur', '2.20', 2000
  put 'stock', 'tea', 'price:eur', '2.30', 3000

text: |
  An HBase table declares only its [column families](term:column-family). Within a family, any row can have any columns,
  written `family:qualifier`. Each family has its own files and its own settings.

  One setting is how many [versions](term:version) of a cell to keep. In `stock`, the family `price` keeps three, and
  `about` keeps the default of one. Tea has had three prices, and gets a fourth.

prediction:
  question: You ask for ten versions of the price. How many come back?
  choices: ["One.", "Three.", "Four."]
  answer: 2
  try: |
    put 'stock', 'tea', 'price:eur', '2.40', 4000
    get 'stock', 'tea', {COLUMN => 'price:eur', VERSIONS => 10}
  shows:
    prints_in_order: [value=2.40, value=2.30, value=2.20]
    never_prints: [value=2.10]
  because: You get the fewer of what you ask for and what the family keeps, newest first. A plain `get` asks for one.

tasks:
  - ask: From now on, keep the last five shelves that an item has been on. Change the family `about` with `alter`.
    start: |
      describe 'stock'
    goal:
      - given: |
          (1..5).each { |n| put 'stock', 'jam', 'about:shelf', "S#{n}", n * 1000 }
        run: get 'stock', 'jam', {COLUMN => 'about:shelf', VERSIONS => 5}
        prints: [value=S1, value=S5]
        hint: The setting belongs to one family. Run `alter 'stock', {NAME => …, VERSIONS => …}` for `about`.
        wrong: alter 'stock', {NAME => 'price', VERSIONS => 5}
    solution: |
      alter 'stock', {NAME => 'about', VERSIONS => 5}

remember: An HBase value is found by row, family, qualifier and timestamp. Cassandra, by contrast, lets you read only the newest version.
