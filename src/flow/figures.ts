import type { History, StepSeries } from '../log/history.js';
import { countWhile } from '../log/replay.js';
import type { LoggedPlace, SimulationResult } from '../log/simulation-log.js';
import { groupBy } from '../stats/groups.js';
import { type Flow, isStock } from './flow.js';
import type { Point } from './visits.js';

export interface PlaceFigures extends LoggedPlace {
  /** When the queue first reached its longest. Null if there was no queue, or the log had ended by then. */
  readonly peak: Point | null;
}

/** A chart line's value after `cursor` events. Undefined before the line's first point. */
export function valueAt(line: StepSeries | undefined, cursor: number): number | undefined {
  return line?.values[countWhile(line.cursors, (at) => at <= cursor) - 1];
}

export const highest = (line: StepSeries | undefined): number => line?.values.reduce((a, b) => Math.max(a, b), 0) ?? 0;

function area(line: StepSeries | undefined, end: number): number {
  return (
    line?.values.reduce((sum, value, nth) => sum + value * ((line.times[nth + 1] ?? end) - line.times[nth]), 0) ?? 0
  );
}

/**
 * Works figures out from the chart lines, for a log that has none of its own. These lack waits, a warm-up, and the
 * capacity of a store or container.
 */
function fromLines({ places }: Flow, { charts }: History, end: number): LoggedPlace[] {
  return places.flatMap(({ name, kind }): LoggedPlace[] => {
    if (kind !== 'resource' && kind !== 'store' && kind !== 'container') return [];
    const [queue, used, capacity] = ['queue', 'in use', 'capacity'].map((series) => charts.get(name)?.get(series));
    const [span, staffed] = [end - (queue?.times[0] ?? end), area(capacity, end)];
    const utilisation = staffed > 0 ? area(used, end) / staffed : null;
    const meanQueue = span > 0 ? area(queue, end) / span : null;
    return [{ name, kind, utilisation, meanQueue, meanWait: null, longestQueue: highest(queue) }];
  });
}

/** The figures of a log's resources, stores and containers. */
export function figuresOf(flow: Flow, history: History, result: SimulationResult): PlaceFigures[] {
  const places = result.places?.filter(({ kind }) => kind !== 'level') ?? fromLines(flow, history, result.t);
  const since = result.resetAt ?? -Infinity;
  return places.map((place) => {
    const { times = [], values = [], cursors = [] } = history.charts.get(place.name)?.get('queue') ?? {};
    const nth = values.findIndex((value, at) => value === place.longestQueue && (times[at + 1] ?? result.t) >= since);
    const found = nth >= 0 && values[nth] > 0;
    return { ...place, peak: found ? { time: Math.max(since, times[nth]), cursor: cursors[nth] } : null };
  });
}

/** A resource that is blocked for less than this share of its capacity is taken to cause its own queue. */
const LEAST_BLOCKED = 0.05;

/** The share of a resource's capacity that did work: it was in use, and not blocked. */
export const workOf = ({ utilisation, blocked }: LoggedPlace): number => (utilisation ?? 0) - (blocked ?? 0);

/** The share of a resource's capacity that a waiting job could not have had, even with no blocking. */
const loadOf = (place: LoggedPlace): number => workOf(place) + (place.down ?? 0);

/**
 * The places that are visited by the processes that visit this store or container: what fills it and what empties it.
 */
function placesAround(stock: string, { travellers }: Flow): Set<string> {
  const visitors = travellers.filter(({ visits }) => visits.some(({ place }) => place === stock));
  return new Set(visitors.flatMap(({ visits }) => visits.map(({ place }) => place)));
}

/** The other places that teams waited for, if most of the waiting at this place was done by teams. */
function teamPlaces(place: string, { travellers }: Flow): Set<string> {
  const others = new Set<string>();
  let balance = 0;
  for (const { visits } of travellers) {
    const served = visits.filter(({ turn, time, end }) => turn === 'served' && Number(end?.time) > time);
    for (const together of groupBy(served, ({ cursor }) => cursor).values()) {
      const own = together.find((visit) => visit.place === place);
      if (own === undefined) continue;
      balance += (together.length > 1 ? 1 : -1) * (Number(own.end?.time) - own.time);
      for (const visit of together) others.add(visit.place);
    }
  }
  return balance > 0 ? others : new Set();
}

/**
 * The resource that causes the queue at `start`: the most heavily loaded among it, the other places of its teams, and the
 * places that block any of those in turn.
 */
function causeOf(start: PlaceFigures, figures: readonly PlaceFigures[], flow: Flow): PlaceFigures {
  const team = teamPlaces(start.name, flow);
  const chain = new Set([start, ...figures.filter((other) => !isStock(other) && team.has(other.name))]);
  for (const { blocked = 0, blockedBy } of chain) {
    const next = blocked >= LEAST_BLOCKED ? figures.find(({ name }) => name === blockedBy) : undefined;
    if (next === undefined) continue;
    const names = !isStock(next) ? new Set([next.name]) : placesAround(next.name, flow);
    for (const other of figures) if (other.kind === 'resource' && names.has(other.name)) chain.add(other);
  }
  return [...chain].reduce((a, b) => (loadOf(b) > loadOf(a) ? b : a));
}

/** A resource that limits the flow. */
export interface Bottleneck extends PlaceFigures {
  /** The place where the resulting queue forms: the bottleneck itself, or a resource that it blocks or is needed with. */
  readonly queueAt: PlaceFigures;
}

/**
 * The resource that causes the longest mean queue. There are several if other queues are within 5% of the longest, and
 * none if nobody waited.
 */
export function bottlenecks(figures: readonly PlaceFigures[], flow: Flow): Bottleneck[] {
  const queued = figures.filter((place) => !isStock(place) && place.meanQueue !== null && place.meanQueue > 0);
  const ranked = queued.toSorted((a, b) => (b.meanQueue as number) - (a.meanQueue as number));
  const longest = ranked.filter(({ meanQueue }) => (meanQueue as number) >= 0.95 * (ranked[0].meanQueue as number));
  const causes = longest
    .map((queueAt) => ({ ...causeOf(queueAt, figures, flow), queueAt }))
    .sort((a, b) => Number(b.name === b.queueAt.name) - Number(a.name === a.queueAt.name));
  return causes.filter(({ name }, nth) => causes.findIndex((other) => other.name === name) === nth);
}
