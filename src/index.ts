export { InputError, type Place } from './input/input-error.js';
export * from './kernel/index.js';
export { type EventLog, formatLog, type LogEvent, type LogHeader } from './log/event-log.js';
export type { Activity, SimulationEvent, SimulationLog } from './log/simulation-log.js';
export { defineModel, type Model } from './model/model.js';
export type { Setting, Value, Widened } from './model/parameters.js';
export type { Distribution, Draws } from './random/draws.js';
export type { RandomState, RandomStream } from './random/random-stream.js';
export type { Interval } from './stats/intervals.js';
