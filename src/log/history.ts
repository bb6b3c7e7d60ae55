import * as v from 'valibot';
import { TIME_UNITS } from '../calendar/time-unit.js';
import { addFrame, type GridHistory } from './grid-history.js';
import { countNumber, finiteNumber, hexColour, type LogKind } from './read-log.js';
import {
  ACTIVITIES,
  type Activity,
  MAX_GRID_SIDE,
  PASSAGES,
  type SimulationEvent,
  type SimulationLog,
  WITHDRAWALS,
} from './simulation-log.js';
import { addSpaceEvent, isSpaceEvent, SPACE_EVENTS, type Spaces } from './space-history.js';

export interface Life {
  readonly name: string;
  readonly start: number;
  /** Null if it is still going. */
  end: number | null;
  /** Each lasts until the next, or to the end. */
  readonly spans: { readonly from: number; readonly activity: Activity; readonly what: string }[];
}

export interface StepSeries {
  readonly times: number[];
  readonly values: number[];
  /** How many events had happened, with each change. */
  readonly cursors: number[];
}

export interface Staffing {
  readonly cursor: number;
  /** Undefined if it has no limit. */
  readonly capacity: number | undefined;
  readonly inUse: number;
  readonly down: number;
}

/** All that has happened in a model so far: the replay state of a `simulation` log. */
export interface History extends Spaces {
  readonly start: number;
  cursor: number;
  /** The life of each process, at its id less 1. */
  readonly lives: Life[];
  readonly charts: Map<string, Map<string, StepSeries>>;
  /** For each pool, how each of its members has stood, from each cursor on. */
  readonly members: Map<string, Map<number, Staffing[]>>;
  readonly grids: Map<string, GridHistory>;
}

function addLine(charts: History['charts'], chart: string, series: string): StepSeries {
  const line = { times: [], values: [], cursors: [] };
  charts.set(chart, (charts.get(chart) ?? new Map()).set(series, line));
  return line;
}

function apply(history: History, event: SimulationEvent): void {
  const { start, lives, charts } = history;
  history.cursor++;
  if (event.t < start) throw new Error(`time ${event.t} is before the start of the log`);
  if (event.type === 'spawn') {
    if (event.id !== lives.length + 1) throw new Error(`process ${event.id} is out of order; events are missing`);
    if (event.parent && event.parent >= event.id) throw new Error(`process ${event.parent} has not started`);
    lives.push({ name: event.name, start: event.t, end: null, spans: [] });
  } else if (event.type === 'level') {
    if (event.by !== undefined && lives[event.by - 1] === undefined)
      throw new Error(`process ${event.by} has not started`);
    const line = charts.get(event.chart)?.get(event.series) ?? addLine(charts, event.chart, event.series);
    line.cursors.push(history.cursor);
    line.times.push(event.t);
    line.values.push(event.value);
  } else if (event.type === 'member') {
    const { place, member, capacity, inUse, down } = event;
    const pool = history.members.get(place) ?? new Map<number, Staffing[]>();
    const staffing = { cursor: history.cursor, capacity, inUse, down };
    if (!pool.get(member)?.push(staffing)) history.members.set(place, pool.set(member, [staffing]));
  } else if (isSpaceEvent(event)) {
    addSpaceEvent(history, event, lives.length);
  } else if (event.type === 'grid') {
    history.grids.set(event.name, { ...event, labels: [], frames: [], cursors: [] });
  } else if (event.type === 'cells') {
    addFrame(history.grids.get(event.grid), event, history.cursor);
  } else if (event.type !== 'result' && event.id !== null) {
    const life = lives[event.id - 1];
    if (life?.end !== null) throw new Error(`process ${event.id} is not running`);
    if (event.type === 'wait') life.spans.push({ from: event.t, activity: event.activity, what: event.what });
    if (event.type === 'join' && !lives[event.other - 1]) throw new Error(`process ${event.other} has not started`);
    if (event.type === 'end') life.end = event.t;
  }
}

const id = countNumber;
const figure = v.nullable(finiteNumber);
const side = v.pipe(countNumber, v.minValue(1), v.maxValue(MAX_GRID_SIDE));
/** A schema for each of millions of numbers would be slow. */
const runs = v.optional(v.custom((list) => Array.isArray(list) && list.every(Number.isFinite), 'a list of numbers'));
const place = v.object({
  name: v.string(),
  kind: v.pipe(v.string(), v.notValues(['arrivals', 'home', 'exit'])),
  fullness: v.optional(v.string()),
  utilisation: figure,
  blocked: v.optional(finiteNumber),
  blockedBy: v.optional(v.string()),
  down: v.optional(finiteNumber),
  members: v.optional(v.array(v.string())),
  meanQueue: figure,
  meanWait: figure,
  longestQueue: figure,
});
const layout = v.object({
  width: v.optional(v.pipe(finiteNumber, v.gtValue(0))),
  places: v.optional(v.record(v.string(), v.strictTuple([finiteNumber, finiteNumber]))),
  // Any other address would have the viewer fetch it.
  picture: v.optional(v.pipe(v.string(), v.regex(/^data:image\/(png|jpeg|webp|svg\+xml);base64,/))),
});

export const simulationLogKind: LogKind<SimulationLog, History> = {
  model: 'simulation',
  settings: v.record(
    v.string(),
    v.union([v.number(), v.string(), v.boolean(), v.array(v.union([v.number(), v.string()]))]),
  ),
  start: v.object({
    time: finiteNumber,
    unit: v.optional(v.picklist(TIME_UNITS)),
    date: v.optional(v.pipe(v.string(), v.regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?$/))),
    layout: v.optional(layout),
    title: v.optional(v.string()),
  }),
  events: {
    spawn: v.object({ id, name: v.string(), parent: v.nullish(id), kind: v.optional(v.string()) }),
    wait: v.object({
      id,
      activity: v.picklist(ACTIVITIES),
      what: v.string(),
      queues: v.optional(v.array(v.string())),
      priorities: v.optional(v.array(finiteNumber)),
      front: v.optional(v.string()),
    }),
    withdraw: v.object({ id, place: v.string(), why: v.picklist(WITHDRAWALS) }),
    join: v.object({ id, other: id }),
    interrupt: v.object({ id, cause: v.string() }),
    end: v.object({ id, error: v.nullable(v.string()) }),
    level: v.object({
      chart: v.string(),
      series: v.string(),
      value: finiteNumber,
      by: v.optional(id),
      passage: v.optional(v.picklist(PASSAGES)),
      member: v.optional(countNumber),
    }),
    member: v.object({
      place: v.string(),
      member: countNumber,
      capacity: v.optional(countNumber),
      inUse: countNumber,
      down: countNumber,
    }),
    grid: v.object({
      name: v.string(),
      width: side,
      height: side,
      colours: v.array(v.strictTuple([v.string(), hexColour])),
    }),
    cells: v.object({ grid: v.string(), labels: v.optional(v.array(v.string())), kinds: runs, numbers: runs }),
    ...SPACE_EVENTS,
    note: v.object({ id: v.nullable(id), text: v.string() }),
    result: v.object({
      ongoing: countNumber,
      truncated: v.boolean(),
      error: v.optional(v.string()),
      places: v.optional(v.array(place)),
      resetAt: v.optional(finiteNumber),
      resetAfter: v.optional(countNumber),
      wentOnTo: v.optional(finiteNumber),
    }),
  },
  reducer: {
    start: (header) => ({
      start: header.start.time,
      cursor: 0,
      lives: [],
      charts: new Map(),
      members: new Map(),
      grids: new Map(),
      sites: new Map(),
      fleets: new Map(),
      belts: new Map(),
    }),
    apply,
    copy: (history) => structuredClone(history),
  },
};
