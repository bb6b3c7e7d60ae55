/** The longest that one run may take, in seconds, unless the user says otherwise. */
export const TIMEOUTS = { model: 60, war: 5, zombies: 600 } as const;
/** A user's file may take a while to load, whatever the limit on a run. */
export const LOADING_SECONDS = 5;

export const ARENA_GAMES = 1000;
export const ZOMBIE_RUNS = 500;
export const TOURNAMENT_GAMES = 100;
/** With fewer, the interval of a skewed or rare measure misses the truth far more often than one time in 20. */
export const MODEL_RUNS = 200;
/** A page keeps all its runs in memory, and its reader is waiting. */
export const PAGE_RUNS_CAP = 10_000;
export const PAGE_TIMEOUT = 10;
export const PRECISION_CAP = 10_000;
export const SEARCH_BUDGET = 10_000;
