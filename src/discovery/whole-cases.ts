import { mean, sum } from 'simple-statistics';
import { counted } from '../input/show.js';
import { addTo } from '../stats/groups.js';
import { sinceLastChange } from './drift.js';
import { cycleTimeOf, lastOf, percentile, type Trace } from './task.js';

/** However long its cases last, a log keeps those of this share of its time, and this many. */
const [LEAST_SHARE, LEAST_KEPT] = [0.25, 20];
/** An activity with which fewer cases than this begin is no usual start. */
const RARE_START = 0.02;
/** Nor is one that begins this share as many cases late in a short log as early in it. */
const FADING = 0.25;
/** A log is short if it covers fewer slow cases than this, one after another. */
const SHORT_LOG = 5;
/** The cases that the log's end cuts off may take this share off the mean cycle time. */
const MOST_LOST = 0.02;

/** The cases that neither end of a log has cut off. */
export interface WholeCases {
  readonly traces: readonly Trace[];
  /** The cases that began within the log, whether it shows their ends or not. */
  readonly begun: readonly Trace[];
  /** The first and last time in the log, and the time before which the whole cases began. */
  readonly from: number;
  readonly to: number;
  readonly until: number;
  /** The cycle time that 99 cases in 100 do not exceed. */
  readonly longCase: number;
  /** Whether earlier cases were left out because they took other routes. */
  readonly hasChanged: boolean;
  readonly warnings: readonly string[];
}

/** Gives the share of some cases that begin with an activity. */
function sharesOfStarts(traces: readonly Trace[]): (activity: string) => number {
  const counts = new Map<string, number>();
  for (const [first] of traces) addTo(counts, first.activity);
  return (activity) => (counts.get(activity) ?? 0) / traces.length || 0;
}

/** The time up to which a log's cases are kept, if it sets aside all that begin within `room` of its end `to`. */
function keptUntil(traces: readonly Trace[], from: number, to: number, room: number): number {
  return Math.max(
    to - room,
    from + LEAST_SHARE * (to - from),
    traces[Math.min(traces.length, LEAST_KEPT) - 1][0].start,
  );
}

/** A few very slow cases can hold much of all the time. This widens the `room` until losing the slower ones shortens the mean by little. */
function roomForSlowest(traces: readonly Trace[], to: number, room: number): number {
  const from = traces[0][0].start;
  const times = traces.filter(([first]) => first.start <= (from + to) / 2).map(cycleTimeOf);
  const [slow, total] = [times.filter((time) => time > room), sum(times)];
  const lostWith = (one: number): number => sum(slow.map((time) => time * Math.max(0, time - one))) / (to - from - one);
  let wider = room;
  while (wider < to - from && lostWith(wider) > MOST_LOST * total) wider += (to - from) / 100;
  return wider;
}

/**
 * Near its end, a log has only a part of each slow case, or has left slow cases out. So all the cases that begin there are
 * set aside. Near its start, so are those that begin with an unusual activity, since they were already under way.
 */
export function wholeCases(all: readonly Trace[]): WholeCases {
  const from = all[0][0].start;
  const to = all.reduce((latest, trace) => Math.max(latest, lastOf(trace).end), from);
  const middle = Math.min((from + to) / 2, all[all.length >> 1][0].start);
  const longCase = percentile(all.filter(([first]) => first.start <= middle).map(cycleTimeOf), 0.99);
  const settled = Math.min(from + longCase, middle);
  const [early, later] = [
    all.filter(([first]) => first.start < settled),
    all.filter(([first]) => first.start >= settled),
  ];
  const [shareEarly, shareLater, shareLast] = [early, later, later.slice(later.length >> 1)].map(sharesOfStarts);
  // Slow cases can be under way for longer than a short log shows. Their later steps then begin ever fewer cases.
  const isFading = (activity: string): boolean =>
    to - from < SHORT_LOG * longCase &&
    shareLast(activity) < FADING * shareEarly(activity) &&
    early.length * shareEarly(activity) >= LEAST_KEPT;
  const begun = all.filter(
    ([{ start, activity }]) => !isFading(activity) && (start >= settled || shareLater(activity) >= RARE_START),
  );
  const usualEnd = keptUntil(begun, from, to, longCase);
  const days = (hours: number): string => counted(Number((hours / 24).toPrecision(2)), 'day');
  const warning = `The log covers ${days(to - from)}, and its slow cases take ${days(longCase)} or more. If it has cut some off, the model is too fast; a longer log would settle that.`;
  const uncut = begun.filter(([first]) => first.start <= usualEnd);
  const recent = sinceLastChange(uncut);
  // In a short log, later cases may look quicker only because the slow ones are missing.
  const isSuspect = to - from < SHORT_LOG * longCase && mean(recent.map(cycleTimeOf)) < mean(uncut.map(cycleTimeOf));
  const steady = isSuspect ? uncut : recent;
  const until = Math.min(usualEnd, keptUntil(steady, steady[0][0].start, to, roomForSlowest(steady, to, longCase)));
  const traces = steady.filter(([first]) => first.start <= until);
  const warnings = longCase > (to - from) / 2 ? [warning] : [];
  return { traces, begun, from, to, until, longCase, hasChanged: steady.length < uncut.length, warnings };
}
