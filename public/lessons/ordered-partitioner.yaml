format: 1
id: ordered-partitioner
title: Hashed or ordered partitioning
view: Ring

setup: |
  CREATE KEYSPACE depot WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE depot;
  CREATE TABLE orders (id text PRIMARY KEY, total int);
  INSERT INTO orders (id, total) VALUES ('ord-101', 12);
  INSERT INTO orders (id, total) VALUES ('ord-102', 40);
  INSERT INTO orders (id, total) VALUES ('ord-103', 7);
  INSERT INTO orders (id, total) VALUES ('ord-104', 25);
  INSERT INTO orders (id, total) VALUES ('ord-105', 31);
  INSERT INTO orders (id, total) VALUES ('ord-106', 18);
  INSERT INTO orders (id, total) VALUES ('ord-107', 9);
  INSERT INTO orders (id, total) VALUES ('ord-108', 52);
  INSERT INTO orders (id, total) VALUES ('ord-109', 14);

text: |
  Cassandra has an older [partitioner](term:partitioner) that does not hash. Under ByteOrderedPartitioner, a key's bytes are its
  token, so partitions lie round the ring in the order of their keys.

  A real cluster keeps its partitioner for life. Here you can swap it, and watch nine orders, `ord-101` to
  `ord-109`, find new places.

prediction:
  question: Where do the nine orders go under the ordered partitioner?
  choices:
    - Evenly round the ring, in order.
    - All to one spot, on the same three replicas.
    - They stay where they are.
  answer: 2
  try: |
    :cluster partitioner=byteordered
    SELECT id FROM orders;
  shows:
    rows: [ord-101, ord-102, ord-103, ord-104, ord-105, ord-106, ord-107, ord-108, ord-109]
  because: |
    They come back in order, but keys that start alike have nearly the same token. Three nodes hold everything, and
    will take every new order too, until someone moves the tokens by hand.

tasks:
  - ask: See what the order buys. Select the `id` of the orders from `ord-103` to `ord-105` with a range of tokens.
    start: |
      SELECT id FROM orders
       WHERE token(id) >= token('ord-101');
    goal:
      - rows: [ord-103, ord-104, ord-105]
        at_most: { partitions: 3 }
        hint: Bound `token(id)` on both sides, with `>=` and `<=`, and select only `id`.
        wrong: SELECT id FROM orders WHERE token(id) >= token('ord-103');
    solution: |
      SELECT id FROM orders
       WHERE token(id) >= token('ord-103')
         AND token(id) <= token('ord-105');
  - ask: Now spread the orders over the whole cluster again. The partitioners are `murmur3`, `random` and `byteordered`.
    start: ":cluster partitioner=byteordered"
    goal:
      - run: nodetool describecluster
        never_prints: [ByteOrdered]
        hint: The keys still share one spot, however many nodes there are. Choose a partitioner that hashes.
        wrong: ":add n7"
    solution: ":cluster partitioner=murmur3"

remember: Ordering allows ranges of keys, and crowds similar keys together. Nearly every cluster hashes, and gives up the ranges for an even spread.
