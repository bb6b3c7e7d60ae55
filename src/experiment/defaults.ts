/** The longest that one run may take, in seconds, unless the user says otherwise. */
export const TIMEOUTS = { model: 60, war: 5, zombies: 600 } as const;
/** Extra time for loading a user's file, on top of the timeout for a run. */
export const LOADING_SECONDS = 5;

export const ARENA_GAMES = 1000;
export const ZOMBIE_RUNS = 500;
export const TOURNAMENT_GAMES = 100;
/**
 * The default number of runs. With fewer, the 95% interval of a skewed or rare measure misses the true value far more
 * often than one time in 20.
 */
export const MODEL_RUNS = 200;
/** The most runs on a model's page, which keeps them all in memory while its reader waits. */
export const PAGE_RUNS_CAP = 10_000;
export const PAGE_TIMEOUT = 10;
export const PRECISION_CAP = 10_000;
export const SEARCH_BUDGET = 10_000;
export const VALIDATION_RUNS = 100;
export const CALIBRATION_BUDGET = 1000;
/** The gap from a log that does not matter, as a share of the log's figure. */
export const TOLERANCE = 0.1;
