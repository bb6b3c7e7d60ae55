export { InputError } from './input/input-error.js';
export * from './kernel/index.js';
export { type EventLog, formatLog } from './log/event-log.js';
export type { Distribution, Draws } from './random/draws.js';
export type { RandomState, RandomStream } from './random/random-stream.js';
export { Histogram } from './stats/histogram.js';
export { Level } from './stats/level.js';
export { Tally } from './stats/tally.js';
