format: 1
id: design-messaging
title: Messaging
view: Partitions

setup: |
  CREATE KEYSPACE chat WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3};
  USE chat;
  CREATE TABLE messages (room text, at timeuuid, username text, body text, PRIMARY KEY (room, at));
  :generate messages 600 skewed --partitions 40

text: |
  A chat service has 5,000 rooms. A few are very busy and most are quiet. Together they get about 120,000 messages a
  day, which are kept for five years. The table `messages` is a first draft. Its `at` is a `timeuuid`, a time
  that is also unique, since two messages can be sent in the same millisecond.

  Create as many tables as you like, each with all the columns of the draft. A key may also use a time [bucket](term:bucket)
  called `minute`, `hour`, `day`, `week`, `month` or `year`, and `shard`, which has eight values.

  Your tables can stay empty. Their keys are tried on generated data, and each query is scored on its best table: 50
  points for cost, 25 for partition size and 25 for balance.

tasks:
  - ask: |
      Design tables for both queries. A score of 90 passes.

      1. A room's messages from the last half day.
      2. All that one user has written in that time, in any room.
    start: |
      DROP TABLE IF EXISTS messages_by_room;
      CREATE TABLE messages_by_room (
        room text, at timeuuid, username text, body text,
        PRIMARY KEY (room, at)
      );
      :generate messages_by_room 600 skewed --partitions 40 --every 1h
    goal:
      - design:
          table: messages
          subjects: 5000
          distribution: skewed
          every_seconds: 3600
          keep_days: 1825
          queries:
            - ask: A room's recent messages
              cql: SELECT * FROM messages WHERE room = ? AND at >= ?
              partitions: 3
            - ask: A user's recent messages
              cql: SELECT * FROM messages WHERE username = ? AND at >= ?
              partitions: 3
          pass: 90
        hint: Size the [bucket](term:bucket) for the busiest room, and not for the average one. A bucket that is too fine makes the query visit many partitions.
        wrong: |
          CREATE TABLE a (room text, hour timestamp, at timeuuid, username text, body text, PRIMARY KEY ((room, hour), at));
          CREATE TABLE b (room text, at timeuuid, username text, body text, PRIMARY KEY (username, at, room));
    solution: |
      DROP TABLE IF EXISTS messages_by_room;
      CREATE TABLE messages_by_room (
        room text, day date, at timeuuid, username text, body text,
        PRIMARY KEY ((room, day), at)
      );

      DROP TABLE IF EXISTS messages_by_user;
      CREATE TABLE messages_by_user (
        username text, month text, at timeuuid, room text, body text,
        PRIMARY KEY ((username, month), at)
      );

remember: With skewed data, the largest partition is the one that matters. Each message is written twice so that it can be read cheaply both ways.
