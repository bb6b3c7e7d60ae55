import { quantile, sum } from 'simple-statistics';
import { lengthOf } from '../../calendar/coverage.js';
import { DAY, HOUR, WEEK } from '../../calendar/time-unit.js';
import { midnightBefore } from '../../calendar/timestamp.js';
import { modulo } from '../../calendar/weekdays.js';
import type { Piece, Reach } from './design.js';
import type { ObservedLog } from './observed-log.js';

/** Each piece costs a run of the model for each imitation of the log. */
export const MOST_PIECES = 60;
/** A part of the day counts as quiet if the log has fewer arrivals than this in it, on average. */
const FEW_ARRIVALS = 3;
/** The system counts as empty at a time of day if it then holds less than this share of its mean. */
const NEARLY_EMPTY = 0.02;

const hourAfter = (time: number): number => HOUR * Math.ceil(time / HOUR);
const hourBefore = (time: number): number => HOUR * Math.floor(time / HOUR);

/** The time in which the arrivals of every one of these runs are complete. */
function windowOf({ cases, spans }: ObservedLog, reaches: readonly Reach[]): [start: number, end: number] {
  const isQuiet = (test: (timeOfDay: number) => boolean): boolean =>
    cases.filter(({ start }) => test(modulo(start, DAY))).length < (FEW_ARRIVALS * lengthOf(spans)) / DAY;
  const start = Math.max(...reaches.map((one) => one.start));
  const [first, last] = [
    Math.min(...reaches.map((one) => one.first ?? Infinity)),
    Math.min(...reaches.map((one) => one.last ?? Infinity)),
  ];
  // A model may keep the rows of its warm-up out of its table, and may stop its arrivals before its end.
  const opening = isQuiet((time) => time < modulo(first, DAY)) ? midnightBefore(first) : first;
  const closing = isQuiet((time) => time > modulo(last, DAY)) ? midnightBefore(last) + DAY : last;
  const end = Math.min(...reaches.map((one) => one.end ?? Infinity));
  return [
    first - start < DAY ? start : opening,
    end - last < DAY / 4 && end <= midnightBefore(last) + DAY ? end : Math.min(end, closing),
  ];
}

/**
 * Covers a log with pieces of runs, from the time `earliest` on. A run is moved by whole weeks, so that weekdays meet. Both
 * begin without anyone inside and end with cases unfinished, so a long stay's length is left out at each end.
 */
export function piecesOf(log: ObservedLog, reaches: readonly Reach[], earliest: number): Piece[] {
  const { cases, spans, shape } = log;
  const [start, end] = windowOf(log, reaches);
  const stays = cases.map((one) => one.end - one.start);
  const longStay = Math.min(quantile(stays, 0.99), (end - start) / 4, lengthOf(spans) / 4);
  const margins = new Map<number, number>();
  const marginAt = (time: number): number => {
    const timeOfDay = modulo(time, DAY);
    const passes = (instant: number): number => Math.ceil((instant - timeOfDay) / DAY);
    if (!margins.has(timeOfDay)) {
      const present = sum(cases.map((one) => passes(one.end) - passes(one.start)));
      margins.set(timeOfDay, present <= (NEARLY_EMPTY * sum(stays)) / DAY ? 0 : longStay);
    }
    return margins.get(timeOfDay) as number;
  };
  const from = hourAfter(Math.max(start + marginAt(start), ...reaches.map(({ reset }) => reset ?? -Infinity)));
  const until = hourBefore(end - marginAt(end));
  // A log of bare dates has all its arrivals at midnight, so its pieces must be whole days.
  const step = Math.max(HOUR, shape.resolution);
  const pieces: Piece[] = [];
  for (const [first, last] of until > from ? spans : []) {
    for (
      let next = hourAfter(Math.max(earliest, first + marginAt(first)));
      next < last && pieces.length < MOST_PIECES;
    ) {
      let shift = next >= from && next < until ? 0 : WEEK * Math.floor((next - from) / WEEK);
      if (until + shift <= next) shift += WEEK;
      const cut = Math.min(last, end + shift);
      const piece = {
        shift,
        since: Math.max(first, start + shift),
        from: step * Math.ceil(Math.max(next, from + shift) / step),
        until: step * Math.floor((cut - marginAt(cut)) / step),
        cut,
      };
      if (piece.until > piece.from) pieces.push(piece);
      // A last scrap of the log is not worth another run for each imitation.
      next = last - cut <= (last - first) / 20 ? last : until + shift;
    }
  }
  return pieces;
}
