format: 1
id: uneven-racks
title: Even tokens, uneven load
view: Ring

setup: |
  :cluster 3 racks=2 tokens=1
  CREATE KEYSPACE fleet WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 2};
  USE fleet;
  CREATE TABLE vans (id int PRIMARY KEY, town text);
  :generate vans 60

text: |
  To place a partition, NetworkTopologyStrategy walks clockwise from its token. It passes over a node whose [rack](term:rack)
  has a copy already, as long as another rack is still waiting for one.

  Three nodes divide this ring equally. Two are on `rack1`, and `n2` is alone on `rack2`. The keyspace keeps two copies.

prediction:
  question: What share of the vans does `n2` hold?
  choices: ["A third.", "Two thirds: two copies over three nodes.", "All of them."]
  answer: 3
  try: nodetool status fleet
  shows:
    prints: ["100.0%"]
  because: Each rack gets one copy of everything, and `n2` has nobody to share its rack's copy with. Pick any van on the ring to follow the walk.

tasks:
  - ask: Add one node, so that no node holds everything. Keep two copies.
    start: |
      :add n4 datacenter1 rack1
    goal:
      - run: SELECT replication FROM system_schema.keyspaces WHERE keyspace_name = 'fleet';
        prints: ["'datacenter1': '2'"]
        hint: Keep NetworkTopologyStrategy, with two copies in `datacenter1`.
      - run: nodetool status fleet
        never_prints: ["100.0%"]
        hint: The node `n2` still holds everything. It needs company on `rack2`.
        wrong: ":add n4 datacenter1 rack1"
    solution: |
      :add n4 datacenter1 rack2
      nodetool status fleet

remember: Give every rack the same number of nodes, and grow a cluster by one node on each rack.
