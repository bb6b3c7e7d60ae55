import type { StepFunction } from '../calendar/step-function.js';
import { nonNegative } from '../input/checks.js';

/**
 * The gap from a time to the next arrival of a Poisson process whose rate follows a timetable. It inverts the rate's
 * integral (Çinlar, 1975), so it is exact, and takes one standard exponential `draw` for each arrival.
 */
export function timetableGaps(rates: StepFunction): (now: number, draw: number) => number {
  const { times, values, period, regularFrom } = rates;
  const perCycle = values.reduce((sum, rate, span) => {
    nonNegative(`poissonArrivals: the rate of pair ${span + 1}`, rate);
    return period < Infinity ? sum + rate * ((times[span + 1] ?? period + times[0]) - times[span]) : sum;
  }, 0);
  return function gap(now, draw): number {
    if (period < Infinity && perCycle === 0) return Infinity;
    // Whole cycles can be skipped, unless a date on which the rate is 0 is still to come.
    const cycles = period < Infinity && now >= regularFrom ? Math.floor(draw / perCycle) : 0;
    if (cycles * values.length > 2 ** 50) return cycles * period;
    let left = draw - cycles * perCycle;
    let from = cycles > 0 ? now + cycles * period : now;
    for (let span = rates.spanAt(from); from < Infinity; span++) {
      const [rate, end] = [rates.valueIn(span), rates.startOf(span + 1)];
      if (rate > 0) {
        const time = from + Math.max(0, left) / rate;
        if (time < end) return time - now;
        left -= rate * (end - from);
      }
      from = end;
      if (now < regularFrom && from >= regularFrom) return from - now + gap(from, Math.max(0, left));
    }
    return Infinity;
  };
}
