export { InputError } from './input/input-error.js';
export * from './kernel/index.js';
export { type EventLog, formatLog } from './log/event-log.js';
export type { Distribution, Draws } from './random/draws.js';
export type { RandomState, RandomStream } from './random/random-stream.js';
