/** What the functions of the common SQL dialects do. Any other may be a stored one, which can do anything. */
const names = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

/** Keywords and types that a bracket may follow. */
const SYNTAX = names(`select from where and or not in exists any all some as on using join lateral over filter within
  group by having union intersect except case when then else is like ilike between values row array distinct limit offset
  top with recursive materialized partition rollup cube sets interval explain analyze match against index key apply pivot
  unpivot qualify window table tablesample system bernoulli option escape of to for zone div mod regexp rlike glob struct
  varchar nvarchar char nchar character varying decimal numeric number float int integer bit binary varbinary varchar2
  timestamp timestamptz datetime2 datetime64 vector set asc desc`);

const COMPUTING =
  names(`count count_big countif count_if sum total avg min max median mode stddev stddev_pop stddev_samp
  stdev variance var_pop var_samp corr covar_pop covar_samp regr_slope bool_and bool_or every bit_and bit_or any_value
  percentile_cont percentile_disc quantile approx_count_distinct approx_quantiles uniq argmax argmin arg_max arg_min grouping
  array_agg string_agg group_concat listagg row_number rank dense_rank percent_rank cume_dist ntile lag lead first_value
  last_value nth_value first last cast try_cast safe_cast convert try_convert coalesce nullif ifnull isnull nvl nvl2 decode
  encode if iif iff greatest least typeof abs ceil ceiling floor round trunc truncate sign sqrt power pow exp ln log log2 log10
  pi rand random sin cos tan asin acos atan atan2 radians degrees width_bucket safe_divide lower upper lcase ucase initcap length
  len char_length character_length octet_length datalength substr substring substring_index left right trim ltrim rtrim btrim
  lpad rpad concat concat_ws replace translate reverse repeat position strpos instr locate charindex patindex split split_part
  starts_with ends_with contains format printf quote quote_ident quote_literal quotename ascii chr unicode hex unhex md5 sha1
  sha2 sha256 crc32 soundex levenshtein similarity word_similarity unaccent overlay insert stuff field find_in_set regexp_replace
  regexp_match regexp_matches regexp_like regexp_substr regexp_extract regexp_contains regexp_split_to_array
  regexp_split_to_table string_to_array string_split now date time datetime julianday unixepoch strftime curdate curtime getdate
  getutcdate sysdate sysdatetime today current_date current_time current_timestamp clock_timestamp utc_timestamp age extract
  date_part datepart datename date_trunc datetrunc date_bin time_bucket timestamp_trunc date_add date_sub dateadd datediff
  date_diff timestampdiff timestampadd timestamp_sub timestamp_add timestamp_diff timediff date_format format_date str_to_date
  from_unixtime unix_timestamp convert_tz timezone make_date make_interval last_day year quarter month week yearweek day
  dayofweek dayofmonth dayname monthname weekday hour minute second to_char to_date to_timestamp to_number to_json to_jsonb
  to_regclass todate todatetime tostring tostartofday tostartofhour tostartofmonth json jsonb json_agg jsonb_agg json_object
  json_array json_arrayagg json_objectagg json_object_agg jsonb_object_agg json_build_object jsonb_build_object json_build_array
  jsonb_build_array json_group_array json_group_object json_extract json_unquote json_value json_query json_contains json_length
  json_keys json_valid json_type json_typeof jsonb_typeof json_each jsonb_each json_each_text jsonb_each_text json_tree json_table
  json_array_length jsonb_array_length json_array_elements jsonb_array_elements json_array_elements_text
  jsonb_array_elements_text jsonb_object_keys jsonb_path_query jsonb_path_exists jsonb_extract_path_text jsonb_pretty openjson
  row_to_json array_to_json array_length array_position array_remove array_append array_cat array_to_string cardinality unnest
  generate_series generate_subscripts to_tsvector to_tsquery plainto_tsquery phraseto_tsquery websearch_to_tsquery ts_rank
  ts_rank_cd ts_headline setweight bm25 snippet highlight st_distance st_dwithin st_makepoint st_point st_setsrid st_x st_y
  st_contains st_within st_intersects st_asgeojson st_astext st_transform st_area gen_random_uuid uuid newid version database
  schema user current_user current_database current_schema current_setting currval lastval last_insert_id last_insert_rowid
  found_rows changes sqlite_version db_name object_id object_name schema_name type_name serverproperty format_type
  obj_description col_description has_table_privilege has_schema_privilege pg_typeof pg_size_pretty pg_database_size
  pg_table_size pg_relation_size pg_total_relation_size pg_indexes_size pg_column_size pg_get_indexdef pg_get_constraintdef
  pg_get_expr pg_get_viewdef pg_get_functiondef pg_get_triggerdef pg_get_userbyid pg_get_serial_sequence pg_table_is_visible pg_get_function_result pg_get_function_arguments pg_get_function_identity_arguments pg_get_partkeydef
  pg_stat_get_live_tuples pg_stat_get_dead_tuples pg_last_xact_replay_timestamp pg_current_wal_lsn pg_wal_lsn_diff
  pg_is_in_recovery pg_backend_pid pg_blocking_pids pg_postmaster_start_time pg_sleep sleep pragma_table_info
  pragma_index_list pragma_foreign_key_list read_csv read_csv_auto read_parquet read_json read_json_auto`);

const WRITING = names(`nextval setval pg_terminate_backend pg_cancel_backend pg_reload_conf pg_notify pg_stat_reset
  pg_stat_statements_reset pg_switch_wal lo_create lo_import lo_export lo_unlink lo_put dblink_exec writefile`);

/** Takes a name in lower case. Undefined for a function that is not known. */
export function meaningOfFunction(name: string): "computes" | "writes" | undefined {
  const bare = name.replace(/^pg_catalog\./, "");
  return WRITING.has(bare) ? "writes" : COMPUTING.has(bare) || SYNTAX.has(bare) ? "computes" : undefined;
}

/** Pragmas that only report, even with an argument, or that set something for one connection. */
const HARMLESS_PRAGMAS = names(`table_info table_xinfo table_list index_info index_xinfo index_list foreign_key_list
  foreign_key_check integrity_check quick_check foreign_keys busy_timeout cache_size synchronous temp_store query_only
  mmap_size case_sensitive_like trusted_schema recursive_triggers`);
const ACTING_PRAGMAS = names("optimize wal_checkpoint incremental_vacuum");

export function isHarmlessPragma(name: string, hasArgument: boolean): boolean {
  return hasArgument ? HARMLESS_PRAGMAS.has(name) : !ACTING_PRAGMAS.has(name);
}
