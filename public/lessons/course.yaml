# The parts of the course. Each lesson is the file of that name in this folder.
- title: First things
  lessons: [replication, not-relational, wide-not-columnar]
- title: Keys and order
  lessons: [three-keys, token-ranges, ordered-partitioner, sorted-within, order-by, slices, upserts, changing-keys]
- title: Queries
  lessons: [table-per-query, allow-filtering, indexes, index-cost]
- title: Size and load
  lessons: [growing-partitions, few-values, collections, batches]
- title: Deletes and time
  lessons: [nulls, queues, ttl, timestamps]
- title: When nodes fail
  lessons: [quorums, failed-writes, deleted-data-returns, uneven-racks]
- title: Before CQL
  lessons: [column-families, super-columns]
- title: HBase
  lessons: [hbase-versions, hbase-row-keys, hbase-hot-regions, hbase-deletes]
- title: Design challenges
  lessons: [design-sensors, design-messaging, design-shop]
