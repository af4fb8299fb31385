format: 1
id: failed-writes
title: A failed write is not undone
view: Cell versions

setup: |
  :cluster 3
  :clock pause
  CREATE KEYSPACE store WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE store;
  CREATE TABLE orders (id int PRIMARY KEY, status text);
  INSERT INTO orders (id, status) VALUES (1, 'packed');

text: |
  Three nodes each hold order 1, which is `packed`. Two of them are about to freeze: they will look alive, and not
  answer. An update at [QUORUM](term:quorum) needs two answers, so it will time out.

prediction:
  question: After the timeout, what does the one working replica hold?
  choices:
    - The old value, because the write was rolled back.
    - The new value.
    - The new value, marked so that no read returns it.
  answer: 2
  try: |
    :pause n2 n3
    CONSISTENCY QUORUM
    UPDATE orders SET status = 'shipped' WHERE id = 1;
  shows:
    refused: write_timeout
  because: |
    Each replica applies a write as it arrives, and there is no rollback. The error says only that too few answered in
    time. A [hint](term:hint), a read or a [repair](term:repair) may yet carry the value to the others.

tasks:
  - ask: Settle the doubt. Wake the nodes with `:start all`, and see to it that all three replicas say `shipped`.
    start: |
      :start all
    goal:
      - given: |
          :start all
          :coordinator n1
        run: SELECT status FROM orders WHERE id = 1;
        rows: [shipped]
        hint: The order should be `shipped` on `n1`.
      - given: ":coordinator n2"
        run: SELECT status FROM orders WHERE id = 1;
        rows: [shipped]
        hint: The replica `n2` still says `packed`. Setting a value twice does no harm, so send the same update again.
        wrong: ":start all"
      - given: ":coordinator n3"
        run: SELECT status FROM orders WHERE id = 1;
        rows: [shipped]
        hint: The replica `n3` still says `packed`. A read mends only the replicas that it asks, but a write goes to all that are running.
        wrong: |
          :start all
          SELECT status FROM orders WHERE id = 1;
    solution: |
      :start all
      UPDATE orders SET status = 'shipped' WHERE id = 1;

remember: A timeout means "unknown". Retry writes that are safe to repeat. Adding to a counter or appending to a list is not.
