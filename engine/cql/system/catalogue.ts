/** The keyspaces that every Cassandra 5.0 node starts with, and the columns of their tables. */
import type { Replication } from '../../schema/model.ts';

interface SystemKeyspace {
  readonly replication: Replication;
  readonly graceSeconds: number;
  /** Each as it would follow CREATE TABLE. */
  readonly tables: readonly string[];
}

const LOCAL: Replication = { strategy: 'LocalStrategy' };

function simple(factor: number): Replication {
  return { strategy: 'SimpleStrategy', factor };
}

export const CATALOGUE: Readonly<Record<string, SystemKeyspace>> = {
  system: {
    replication: LOCAL,
    graceSeconds: 0,
    tables: [
      'available_ranges (keyspace_name text PRIMARY KEY, ranges set<blob>)',
      'available_ranges_v2 (keyspace_name text PRIMARY KEY, full_ranges set<blob>, transient_ranges set<blob>)',
      'batches (id timeuuid PRIMARY KEY, version int, mutations list<blob>)',
      `built_views (keyspace_name text, view_name text, status_replicated boolean, PRIMARY KEY (keyspace_name,
        view_name))`,
      `compaction_history (id timeuuid PRIMARY KEY, bytes_in bigint, bytes_out bigint, columnfamily_name text,
        compacted_at timestamp, compaction_properties frozen<map<text, text>>, keyspace_name text, rows_merged
        map<int, bigint>)`,
      '"IndexInfo" (table_name text, index_name text, value blob, PRIMARY KEY (table_name, index_name))',
      `local (key text PRIMARY KEY, bootstrapped text, broadcast_address inet, broadcast_port int, cluster_name
        text, cql_version text, data_center text, gossip_generation int, host_id uuid, listen_address inet,
        listen_port int, native_protocol_version text, partitioner text, rack text, release_version text,
        rpc_address inet, rpc_port int, schema_version uuid, tokens set<text>, truncated_at map<uuid, blob>)`,
      `paxos (row_key blob, cf_id uuid, in_progress_ballot timeuuid, in_progress_read_ballot timeuuid,
        most_recent_commit blob, most_recent_commit_at timeuuid, most_recent_commit_version int, proposal blob,
        proposal_ballot timeuuid, proposal_version int, PRIMARY KEY (row_key, cf_id))`,
      `paxos_repair_history (keyspace_name text, table_name text, points frozen<list<frozen<tuple<blob,
        timeuuid>>>>, PRIMARY KEY (keyspace_name, table_name))`,
      'peer_events (peer inet PRIMARY KEY, hints_dropped map<timeuuid, int>)',
      'peer_events_v2 (peer inet, peer_port int, hints_dropped map<timeuuid, int>, PRIMARY KEY (peer, peer_port))',
      `peers (peer inet PRIMARY KEY, data_center text, host_id uuid, preferred_ip inet, rack text, release_version
        text, rpc_address inet, schema_version uuid, tokens set<text>)`,
      `peers_v2 (peer inet, peer_port int, data_center text, host_id uuid, native_address inet, native_port int,
        preferred_ip inet, preferred_port int, rack text, release_version text, schema_version uuid, tokens
        set<text>, PRIMARY KEY (peer, peer_port))`,
      'prepared_statements (prepared_id blob PRIMARY KEY, logged_keyspace text, query_string text)',
      `repairs (parent_id timeuuid PRIMARY KEY, coordinator inet, coordinator_port int, last_update timestamp,
        repaired_at timestamp, started_at timestamp, state int, cfids set<uuid>, participants set<inet>,
        participants_wp set<text>, ranges set<blob>)`,
      `size_estimates (keyspace_name text, table_name text, range_start text, range_end text, mean_partition_size
        bigint, partitions_count bigint, PRIMARY KEY (keyspace_name, table_name, range_start, range_end))`,
      `sstable_activity (keyspace_name text, columnfamily_name text, generation int, rate_120m double, rate_15m
        double, PRIMARY KEY ((keyspace_name, columnfamily_name, generation)))`,
      `sstable_activity_v2 (keyspace_name text, table_name text, id text, rate_120m double, rate_15m double,
        PRIMARY KEY ((keyspace_name, table_name, id)))`,
      `table_estimates (keyspace_name text, table_name text, range_type text, range_start text, range_end text,
        mean_partition_size bigint, partitions_count bigint, PRIMARY KEY (keyspace_name, table_name, range_type,
        range_start, range_end))`,
      `top_partitions (keyspace_name text, table_name text, top_type text, last_update timestamp, top
        frozen<list<frozen<tuple<text, bigint>>>>, PRIMARY KEY (keyspace_name, table_name, top_type))`,
      `transferred_ranges (operation text, keyspace_name text, peer inet, ranges set<blob>,
        PRIMARY KEY ((operation, keyspace_name), peer))`,
      `transferred_ranges_v2 (operation text, keyspace_name text, peer inet, peer_port int, ranges set<blob>,
        PRIMARY KEY ((operation, keyspace_name), peer, peer_port))`,
      `view_builds_in_progress (keyspace_name text, view_name text, start_token text, end_token text, keys_built
        bigint, last_token text, PRIMARY KEY (keyspace_name, view_name, start_token, end_token))`,
    ],
  },
  system_auth: {
    replication: simple(1),
    graceSeconds: 7776000,
    tables: [
      'cidr_groups (cidr_group text PRIMARY KEY, cidrs frozen<set<frozen<tuple<inet, smallint>>>>)',
      'cidr_permissions (role text PRIMARY KEY, cidr_groups frozen<set<text>>)',
      'identity_to_role (identity text PRIMARY KEY, role text)',
      'network_permissions (role text PRIMARY KEY, dcs frozen<set<text>>)',
      'resource_role_permissons_index (resource text, role text, PRIMARY KEY (resource, role))',
      'role_members (role text, member text, PRIMARY KEY (role, member))',
      'role_permissions (role text, resource text, permissions set<text>, PRIMARY KEY (role, resource))',
      `roles (role text PRIMARY KEY, can_login boolean, is_superuser boolean, salted_hash text, member_of
        set<text>)`,
    ],
  },
  system_distributed: {
    replication: simple(3),
    graceSeconds: 864000,
    tables: [
      `parent_repair_history (parent_id timeuuid PRIMARY KEY, exception_message text, exception_stacktrace text,
        finished_at timestamp, keyspace_name text, started_at timestamp, columnfamily_names set<text>, options
        map<text, text>, requested_ranges set<text>, successful_ranges set<text>)`,
      'partition_denylist (ks_name text, table_name text, key blob, PRIMARY KEY ((ks_name, table_name), key))',
      `repair_history (keyspace_name text, columnfamily_name text, id timeuuid, coordinator inet, coordinator_port
        int, exception_message text, exception_stacktrace text, finished_at timestamp, parent_id timeuuid,
        range_begin text, range_end text, started_at timestamp, status text, participants set<inet>, participants_v2
        set<text>, PRIMARY KEY ((keyspace_name, columnfamily_name), id))`,
      `view_build_status (keyspace_name text, view_name text, host_id uuid, status text,
        PRIMARY KEY ((keyspace_name, view_name), host_id))`,
    ],
  },
  system_schema: {
    replication: LOCAL,
    graceSeconds: 604800,
    tables: [
      `aggregates (keyspace_name text, aggregate_name text, argument_types frozen<list<text>>, final_func text,
        initcond text, return_type text, state_func text, state_type text, PRIMARY KEY (keyspace_name,
        aggregate_name, argument_types))`,
      `column_masks (keyspace_name text, table_name text, column_name text, function_argument_nulls
        frozen<list<boolean>>, function_argument_types frozen<list<text>>, function_argument_values
        frozen<list<text>>, function_keyspace text, function_name text, PRIMARY KEY (keyspace_name, table_name,
        column_name))`,
      `columns (keyspace_name text, table_name text, column_name text, clustering_order text, column_name_bytes
        blob, kind text, position int, type text, PRIMARY KEY (keyspace_name, table_name, column_name))`,
      `dropped_columns (keyspace_name text, table_name text, column_name text, dropped_time timestamp, kind text,
        type text, PRIMARY KEY (keyspace_name, table_name, column_name))`,
      `functions (keyspace_name text, function_name text, argument_types frozen<list<text>>, argument_names
        frozen<list<text>>, body text, called_on_null_input boolean, language text, return_type text,
        PRIMARY KEY (keyspace_name, function_name, argument_types))`,
      `indexes (keyspace_name text, table_name text, index_name text, kind text, options frozen<map<text, text>>,
        PRIMARY KEY (keyspace_name, table_name, index_name))`,
      'keyspaces (keyspace_name text PRIMARY KEY, durable_writes boolean, replication frozen<map<text, text>>)',
      `tables (keyspace_name text, table_name text, additional_write_policy text, allow_auto_snapshot boolean,
        bloom_filter_fp_chance double, caching frozen<map<text, text>>, cdc boolean, comment text, compaction
        frozen<map<text, text>>, compression frozen<map<text, text>>, crc_check_chance double,
        dclocal_read_repair_chance double, default_time_to_live int, extensions frozen<map<text, blob>>, flags
        frozen<set<text>>, gc_grace_seconds int, id uuid, incremental_backups boolean, max_index_interval int,
        memtable text, memtable_flush_period_in_ms int, min_index_interval int, read_repair text, read_repair_chance
        double, speculative_retry text, PRIMARY KEY (keyspace_name, table_name))`,
      `triggers (keyspace_name text, table_name text, trigger_name text, options frozen<map<text, text>>,
        PRIMARY KEY (keyspace_name, table_name, trigger_name))`,
      `types (keyspace_name text, type_name text, field_names frozen<list<text>>, field_types frozen<list<text>>,
        PRIMARY KEY (keyspace_name, type_name))`,
      `views (keyspace_name text, view_name text, additional_write_policy text, allow_auto_snapshot boolean,
        base_table_id uuid, base_table_name text, bloom_filter_fp_chance double, caching frozen<map<text, text>>,
        cdc boolean, comment text, compaction frozen<map<text, text>>, compression frozen<map<text, text>>,
        crc_check_chance double, dclocal_read_repair_chance double, default_time_to_live int, extensions
        frozen<map<text, blob>>, gc_grace_seconds int, id uuid, include_all_columns boolean, incremental_backups
        boolean, max_index_interval int, memtable text, memtable_flush_period_in_ms int, min_index_interval int,
        read_repair text, read_repair_chance double, speculative_retry text, where_clause text,
        PRIMARY KEY (keyspace_name, view_name))`,
    ],
  },
  system_traces: {
    replication: simple(2),
    graceSeconds: 0,
    tables: [
      `events (session_id uuid, event_id timeuuid, activity text, source inet, source_elapsed int, source_port int,
        thread text, PRIMARY KEY (session_id, event_id))`,
      `sessions (session_id uuid PRIMARY KEY, client inet, command text, coordinator inet, coordinator_port int,
        duration int, request text, started_at timestamp, parameters map<text, text>)`,
    ],
  },
  system_virtual_schema: {
    replication: LOCAL,
    graceSeconds: 0,
    tables: [
      `columns (keyspace_name text, table_name text, column_name text, clustering_order text, column_name_bytes
        blob, kind text, position int, type text, PRIMARY KEY (keyspace_name, table_name, column_name))`,
      'keyspaces (keyspace_name text PRIMARY KEY)',
      'tables (keyspace_name text, table_name text, comment text, PRIMARY KEY (keyspace_name, table_name))',
    ],
  },
  system_views: { replication: LOCAL, graceSeconds: 0, tables: [] },
};
