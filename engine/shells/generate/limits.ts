export const MAX_GENERATED_ROWS = 5_000_000;
/** Rows times the values in each, which is what fills the memory of a tab. */
export const MAX_GENERATED_VALUES = 60_000_000;
/** The most native values in one row. Only long vectors come near it. */
export const MAX_ROW_WEIGHT = 20_000;
export const MAX_SUBJECTS = 1e9;
export const MAX_SHARDS = 100;
export const DEFAULT_SHARDS = 8;
