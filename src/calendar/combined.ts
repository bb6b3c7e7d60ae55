import { InputError } from '../input/input-error.js';
import { grouped } from '../input/show.js';
import { MAX_SPANS, Patched, StepFunction } from './step-function.js';
import { isAt } from './time-rounding.js';

/** Two cycles must come round together within this many of the longer one. */
const MOST_CYCLES = 100;

/** The time after which two cycles both come round. A timetable that does not repeat suits any cycle. */
function commonPeriod(method: string, periods: readonly number[]): number {
  const [shorter, longer] = periods.toSorted((a, b) => a - b);
  if (longer === Infinity) return shorter;
  for (let cycles = 1; cycles <= MOST_CYCLES; cycles++)
    if (isAt(cycles * longer, shorter * Math.round((cycles * longer) / shorter))) return cycles * longer;
  throw new InputError(
    `${method}: cycles of ${shorter} and ${longer} do not come round together; make one a multiple of the other`,
  );
}

/** `from`, and each later time before `to` at which any of some step functions changes, in order. */
function changesIn(method: string, all: readonly StepFunction[], from: number, to: number): number[] {
  const times = [from];
  for (const steps of all)
    for (let span = steps.spanInForce(from) + 1; steps.startOf(span) < to; span++)
      if (times.push(steps.startOf(span)) > MAX_SPANS)
        throw new InputError(`${method}: that gives a timetable with more than ${grouped(MAX_SPANS)} changes`);
  return times
    .sort((a, b) => a - b)
    .filter((time, nth) => !isAt(time, times[nth - 1]) && (to === Infinity || !isAt(time, to)));
}

/** A step function whose values are worked out from those of two others. It holds `from` a time on. `method` is for the errors. */
export function combined(
  method: string,
  pair: readonly [StepFunction, StepFunction],
  from: number,
  combine: (first: number, second: number) => number,
): StepFunction {
  const [first, second] = pair;
  const valueAt = (time: number): number =>
    combine(first.valueIn(first.spanInForce(time)), second.valueIn(second.spanInForce(time)));
  const period = commonPeriod(method, [first.period, second.period]);
  if (period === Infinity) {
    const times = changesIn(method, pair, from, Infinity);
    return new StepFunction(times, times.map(valueAt), period);
  }
  const settled = pair.map((steps) =>
    steps.period < Infinity ? steps.regularFrom : (changesIn(method, [steps], from, Infinity).at(-1) as number),
  );
  const isRegular = pair.every(({ period, regularFrom }) => period < Infinity && regularFrom === -Infinity);
  // From this time on, every cycle is alike.
  const start = isRegular ? 0 : period * Math.ceil(Math.max(from, ...settled) / period);
  const times = changesIn(method, pair, start, start + period);
  const cycle = new StepFunction(
    times.map((time) => time - start),
    times.map(valueAt),
    period,
  );
  if (isRegular) return cycle;
  const early = changesIn(method, pair, from, start + period);
  // One that stays at 0 has a last change, by which other code knows that no more work can be done.
  if (!cycle.values.some(Boolean)) return new StepFunction([-Infinity, ...early], [0, ...early.map(valueAt)], Infinity);
  return new Patched(cycle, early, (time) => valueAt(Math.max(from, time)));
}
