format: 1
id: hbase-hot-regions
title: Rising keys load one region
view: Ring
shell: hbase

setup: |
  create 'spread', 'd', SPLITS => ['3', '6']
  create 'events', 'd', SPLITS => ['3', '6']

text: |
  A table is cut into [regions](term:region), which are ranges of row keys, and each is served by one server. The table
  `events` has three: keys before `3`, keys from `3` to before `6`, and the rest.

  Events are numbered as they happen, and the number is the key.

prediction:
  question: Where do events 7001 to 7030 go?
  choices: ["Ten to each region.", "All to one region.", "To whichever region is least busy."]
  answer: 2
  try: |
    (7001..7030).each { |n| put 'events', "#{n}", 'd:v', 'x' }
    scan 'events', {STARTROW => '6'}
  shows:
    prints: [30 row(s)]
  because: A rising key always lands at the end of the table. Splitting that region only makes a new last region, which then takes every write.

tasks:
  - ask: |
      Write the 30 events to `spread`, so that all three regions get some. Start the key with something that varies: a
      *salt* such as `#{n % 9}-`, or the number's digits reversed.
    start: |
      truncate_preserve 'spread'
      (7001..7030).each { |n| put 'spread', "#{n}", 'd:v', 'x' }
    goal:
      - run: scan 'spread'
        prints: [30 row(s)]
        hint: The table `spread` should hold 30 rows. Keep the whole number in the key, or events overwrite one another.
        wrong: |
          (7001..7030).each { |n| put 'spread', "#{n % 9}", 'd:v', 'x' }
      - run: scan 'spread', {STOPROW => '3'}
        prints: [column=]
        hint: The first region is empty. Keys are compared from their first byte, so what varies must come first.
        wrong: |
          (7001..7030).each { |n| put 'spread', "#{n}-#{n % 9}", 'd:v', 'x' }
      - run: scan 'spread', {STARTROW => '3', STOPROW => '6'}
        prints: [column=]
        hint: The middle region is empty. Some keys must start with 3, 4 or 5.
        wrong: |
          (7001..7030).each { |n| put 'spread', "#{n % 3}-#{n}", 'd:v', 'x' }
      - run: scan 'spread', {STARTROW => '6'}
        prints: [column=]
        hint: The last region is empty. Some keys must start with 6 or more.
    solution: |
      truncate_preserve 'spread'
      (7001..7030).each { |n| put 'spread', "#{n % 9}-#{n}", 'd:v', 'x' }

remember: A salt spreads the writes, and costs one scan for each salt to read a range. Reversed keys spread too, and give up ranges altogether.
