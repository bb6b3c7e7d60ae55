import { nonNegative } from '../input/checks.js';
import type { Timetable } from '../input/timetable.js';

/**
 * The gap from a time to the next arrival of a Poisson process whose rate follows a timetable. It inverts the rate's
 * integral (Çinlar, 1975), so it is exact, and takes one standard exponential `draw` for each arrival.
 */
export function timetableGaps(rates: Timetable): (now: number, draw: number) => number {
  const { values, period } = rates;
  const perCycle = values.reduce((sum, rate, span) => {
    nonNegative(`poissonArrivals: the rate of pair ${span + 1}`, rate);
    return period < Infinity ? sum + rate * (rates.startOf(span + 1) - rates.startOf(span)) : sum;
  }, 0);
  return (now, draw) => {
    if (period < Infinity && perCycle === 0) return Infinity;
    const cycles = period < Infinity ? Math.floor(draw / perCycle) : 0;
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
    }
    return Infinity;
  };
}
