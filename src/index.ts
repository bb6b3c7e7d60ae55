/**
 * The kernel, and all that a model needs.
 * @module sandtable
 */

export type { RatesOptions } from './calendar/rates.js';
export type { Shift } from './calendar/shifts.js';
export type { Clock } from './calendar/time-text.js';
export type { TimeUnit } from './calendar/time-unit.js';
export { Timetable, type TimetableOptions } from './calendar/timetable.js';
export { InputError, type Place } from './input/input-error.js';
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
export type { DataTable, DurationOptions } from './model/data/data-table.js';
export type { MissingOptions } from './model/data/lists.js';
export type { DataOptions, DataSource } from './model/data/options.js';
export type { RotaColumns } from './model/data/rota.js';
export type { DataRow } from './model/data/rows.js';
export type { Wanted } from './model/data/selection.js';
export type { TimeColumn } from './model/data/time-column.js';
export { type Data, defineModel, type Model } from './model/model.js';
export type { Observed } from './model/observed.js';
export type { Setting, Value, Widened } from './model/parameters.js';
export type { ParameterRange } from './model/ranges.js';
export { type Ratio, ratio } from './model/ratio.js';
export { type Share, share } from './model/share.js';
export type { Adjustments, Distribution, Draws, Lifetime } from './random/draws.js';
export type { ArrivalsLikeOptions, RandomState, RandomStream } from './random/random-stream.js';
export type { Interval } from './stats/intervals.js';
