format: 1
id: quorums
title: A quorum is of replicas, not of nodes
view: Ring

setup: |
  :cluster 9
  CREATE KEYSPACE bank WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE bank;
  CREATE TABLE accounts (id int PRIMARY KEY, balance int);
  :generate accounts 40

text: |
  The [consistency level](term:consistency-level) says how many replicas must answer. [QUORUM](term:quorum) asks for a majority.

  This cluster has nine nodes on three [racks](term:rack). The keyspace keeps three copies, one on each rack.

prediction:
  question: The nodes `n1` and `n2` stop, and seven of nine still run. Can every account be read at QUORUM?
  choices:
    - Yes, because seven is a majority of nine.
    - No, some cannot.
    - No, none can.
  answer: 2
  try: |
    :stop n1 n2
    CONSISTENCY QUORUM
    SELECT * FROM accounts;
  shows:
    refused: unavailable
  because: |
    A key needs two of *its own three* replicas. Some ranges have both `n1` and `n2` among theirs, and nodes that
    are not replicas cannot stand in. A read of the whole table needs every range. To see which are lost, switch the Ring view from
    *Owners* to *Availability*.

tasks:
  - ask: Three nodes are to be serviced at once, and `n1` is one of them. Stop three, so that every account can still be read at QUORUM.
    start: |
      :nodes
    goal:
      - run: |
          CONSISTENCY QUORUM
          SELECT * FROM accounts;
        hint: Some range has lost two replicas. No two nodes of one rack share a range here, so stop nodes of one rack only, and `:start` the others.
        wrong: ":stop n3"
      - run: nodetool status
        prints: [DN 127.0.0.1, DN 127.0.0.4, DN 127.0.0.7]
        hint: Every account can be read, but `n1` and two more nodes must be stopped. `:nodes` shows which share its rack.
        wrong: ":start n2"
    solution: |
      :start all
      :stop rack1
      SELECT * FROM accounts;

remember: Which nodes fail matters more than how many. With a copy on each of three racks, a quorum outlives a whole rack.
