export const EXAMPLE_REPLICATION = "{'class': 'SimpleStrategy', 'replication_factor': 1}";
