format: 1
id: replication
title: Nodes, keyspaces and copies
view: Ring

setup: |
  CREATE KEYSPACE orchard WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 1};
  USE orchard;
  CREATE TABLE trees (name text PRIMARY KEY, planted int);
  INSERT INTO trees (name, planted) VALUES ('apple', 1998);
  INSERT INTO trees (name, planted) VALUES ('cherry', 2004);
  INSERT INTO trees (name, planted) VALUES ('damson', 2011);
  INSERT INTO trees (name, planted) VALUES ('fig', 2019);
  INSERT INTO trees (name, planted) VALUES ('medlar', 1987);
  INSERT INTO trees (name, planted) VALUES ('mulberry', 1972);
  INSERT INTO trees (name, planted) VALUES ('pear', 2001);
  INSERT INTO trees (name, planted) VALUES ('plum', 2008);
  INSERT INTO trees (name, planted) VALUES ('quince', 2015);
  INSERT INTO trees (name, planted) VALUES ('walnut', 1960);

text: |
  A [cluster](term:cluster) is a group of equal [nodes](term:node). This one has six. Each row's key is turned into a [token](term:token), a
  place on the [ring](term:ring), and that place decides which node stores the row.

  Tables live in a [keyspace](term:keyspace), which says how many copies to keep: its [replication factor](term:replication-factor). The keyspace
  `orchard` keeps one copy of each of its ten trees.

  A line that starts with a colon is Ringside's own. It stands for something you would do to a machine.

prediction:
  question: One of the six nodes stops. What happens when you ask for all the trees?
  choices:
    - All ten come back, because every node has the whole table.
    - The trees on the other five nodes come back, and the rest are left out.
    - The query is refused.
  answer: 3
  try: |
    :stop n2
    SELECT * FROM trees;
  shows:
    refused: unavailable
  because: |
    Part of the ring now has no running [replica](term:replica). Cassandra refuses the query, and does not pass off part of
    the answer as the whole.

tasks:
  - ask: |
      Make all ten trees readable whichever node stops. Start `n2`, and have the keyspace keep three copies. Raising
      the number copies nothing by itself, so finish with `nodetool repair --full orchard`.
    start: |
      :start n2
      ALTER KEYSPACE orchard WITH replication =
        {'class': 'NetworkTopologyStrategy', 'datacenter1': 1};
    goal:
      - given: |
          :start all
          :stop n2
        run: SELECT name FROM trees;
        hint: With `n2` stopped, part of the ring still has no replica. Raise the number after `'datacenter1'`.
        wrong: ":start n2"
      - run: SELECT name FROM trees;
        count: 10
        hint: The new replicas answer, but they are empty. A [repair](term:repair) sends them the rows that they should hold.
        wrong: |
          :start n2
          ALTER KEYSPACE orchard WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
      - run: SELECT replication FROM system_schema.keyspaces WHERE keyspace_name = 'orchard';
        never_prints: ["'1'", "'2'"]
        hint: Two copies outlast one stopped node, but leave none to spare. Keep three, and repair again.
        wrong: |
          :start n2
          ALTER KEYSPACE orchard WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 2};
          nodetool repair --full orchard
    solution: |
      :start n2
      ALTER KEYSPACE orchard WITH replication =
        {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
      nodetool repair --full orchard

remember: The key decides where a row lives, and the keyspace decides how many nodes hold it. Three is the usual number.
