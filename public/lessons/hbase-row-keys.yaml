format: 1
id: hbase-row-keys
title: Row keys sort as bytes
view: Ring
shell: hbase

setup: |
  create 'laps', 'd'
  create 'padded', 'd'
  put 'laps', 'lap-1', 'd:seconds', '71'
  put 'laps', 'lap-2', 'd:seconds', '69'

text: |
  HBase does not hash. It keeps a table sorted by [row key](term:row-key), so it can scan any range of keys. But a key is only
  bytes, and is compared one byte at a time.

  The table `laps` has the rows `lap-1` and `lap-2`.

prediction:
  question: Where does `lap-10` go?
  choices: ["First.", "Between the two.", "Last."]
  answer: 2
  try: |
    put 'laps', 'lap-10', 'd:seconds', '74'
    scan 'laps'
  shows:
    prints_in_order: [value=71, value=74, value=69]
  because: At the fifth byte, `1` is less than `2`, and that settles it. HBase does not know that the key holds a number.

tasks:
  - ask: Put laps 1, 2 and 10 in the table `padded`, under keys that scan in that order. Their times are `71`, `69` and `74`.
    start: |
      truncate 'padded'
      put 'padded', 'lap-1', 'd:seconds', '71'
      put 'padded', 'lap-2', 'd:seconds', '69'
      put 'padded', 'lap-10', 'd:seconds', '74'
      scan 'padded'
    goal:
      - run: scan 'padded'
        prints: [3 row(s)]
        hint: The table `padded` should have three rows, one for each lap.
      - run: scan 'padded'
        prints_in_order: [value=71, value=69, value=74]
        hint: Lap 10 is still out of place. Give all the numbers the same width, with zeros in front.
        wrong: |
          put 'padded', '1', 'd:seconds', '71'
          put 'padded', '2', 'd:seconds', '69'
          put 'padded', '10', 'd:seconds', '74'
    solution: |
      truncate 'padded'
      put 'padded', 'lap-001', 'd:seconds', '71'
      put 'padded', 'lap-002', 'd:seconds', '69'
      put 'padded', 'lap-010', 'd:seconds', '74'
      scan 'padded'

remember: Give each number in a row key a fixed width, so that the order of the bytes is the order that you mean.
