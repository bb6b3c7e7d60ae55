import * as v from 'valibot';
import { TIME_UNITS } from '../input/time-unit.js';
import { countNumber, finiteNumber, type LogKind } from './read-log.js';
import { ACTIVITIES, type Activity, type SimulationEvent, type SimulationLog } from './simulation-log.js';

export interface Life {
  readonly name: string;
  readonly start: number;
  /** Null if it is still going. */
  end: number | null;
  /** Each lasts until the next, or to the end. */
  readonly spans: { readonly from: number; readonly activity: Activity; readonly what: string }[];
}

export interface Line {
  readonly times: number[];
  readonly values: number[];
}

/** All that has happened in a model so far: the replay state of a `simulation` log. */
export interface History {
  readonly start: number;
  /** By id, less 1. */
  readonly lives: Life[];
  readonly charts: Map<string, Map<string, Line>>;
}

function apply({ start, lives, charts }: History, event: SimulationEvent): void {
  if (event.t < start) throw new Error(`time ${event.t} is before the start of the log`);
  if (event.type === 'spawn') {
    if (event.id !== lives.length + 1) throw new Error(`process ${event.id} is out of order; events are missing`);
    lives.push({ name: event.name, start: event.t, end: null, spans: [] });
  } else if (event.type === 'level') {
    const chart = charts.get(event.chart) ?? new Map<string, Line>();
    const line = chart.get(event.series) ?? { times: [], values: [] };
    charts.set(event.chart, chart.set(event.series, line));
    line.times.push(event.t);
    line.values.push(event.value);
  } else if (event.type !== 'result' && event.id !== null) {
    const life = lives[event.id - 1];
    if (life?.end !== null) throw new Error(`process ${event.id} is not running`);
    if (event.type === 'wait') life.spans.push({ from: event.t, activity: event.activity, what: event.what });
    if (event.type === 'end') life.end = event.t;
  }
}

const id = countNumber;

export const simulationLogKind: LogKind<SimulationLog, History> = {
  model: 'simulation',
  settings: v.record(
    v.string(),
    v.union([v.number(), v.string(), v.boolean(), v.array(v.union([v.number(), v.string()]))]),
  ),
  start: v.object({ time: finiteNumber, unit: v.optional(v.picklist(TIME_UNITS)) }),
  events: {
    spawn: v.object({ id, name: v.string() }),
    wait: v.object({ id, activity: v.picklist(ACTIVITIES), what: v.string() }),
    interrupt: v.object({ id, cause: v.string() }),
    end: v.object({ id, error: v.nullable(v.string()) }),
    level: v.object({ chart: v.string(), series: v.string(), value: finiteNumber }),
    note: v.object({ id: v.nullable(id), text: v.string() }),
    result: v.object({ ongoing: countNumber, truncated: v.boolean(), error: v.optional(v.string()) }),
  },
  reducer: {
    start: (header) => ({ start: header.start.time, lives: [], charts: new Map() }),
    apply,
    copy: (history) => structuredClone(history),
  },
};
