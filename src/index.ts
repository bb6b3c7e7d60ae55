/**
 * The kernel, and all that a model needs.
 * @module sandtable
 */

export { InputError, type Place } from './input/input-error.js';
export type { Shift } from './input/shifts.js';
export type { TimeUnit } from './input/time-unit.js';
export { Timetable, type TimetableOptions } from './input/timetable.js';
export * from './kernel/index.js';
export type { TableValue } from './log/chunk.js';
export { type EventLog, formatLog, type LogEvent, type LogHeader } from './log/event-log.js';
export type {
  Activity,
  Layout,
  LoggedPlace,
  Passage,
  SimulationEvent,
  SimulationLog,
  Withdrawal,
} from './log/simulation-log.js';
export type { BeltPlan, SitePlan, SpaceEvent, TripTimes } from './log/space-events.js';
export type { DataTable, MissingOptions } from './model/data/data-table.js';
export type { DataOptions, DataSource } from './model/data/options.js';
export type { RatesOptions } from './model/data/rates.js';
export type { DataRow } from './model/data/rows.js';
export type { TimeColumn, Wanted } from './model/data/selection.js';
export { type Data, defineModel, type Model } from './model/model.js';
export type { Setting, Value, Widened } from './model/parameters.js';
export type { ParameterRange } from './model/ranges.js';
export { type Ratio, ratio } from './model/ratio.js';
export type { Adjustments, Distribution, Draws } from './random/draws.js';
export type { RandomState, RandomStream } from './random/random-stream.js';
export type { Interval } from './stats/intervals.js';
