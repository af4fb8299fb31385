export const MAX_GENERATED_ROWS = 5_000_000;
/** Rows times the values in each, which is what fills the memory of a tab. */
export const MAX_GENERATED_VALUES = 60_000_000;
/** A static column, or a collection that is not frozen, is not packed, and takes the memory of about so many values more. */
export const UNPACKED_COLUMN_VALUES = 20;
/** The most native values in one row. Only long vectors come near it. */
export const MAX_ROW_WEIGHT = 20_000;
export const MAX_SUBJECTS = 1e9;
export const MAX_SHARDS = 100;
export const DEFAULT_SHARDS = 8;
