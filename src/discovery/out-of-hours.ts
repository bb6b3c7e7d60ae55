// Cases that come by post or on the web also come while the office is closed. The log shows them as a backlog each morning.
import type { Draws } from '../random/draws.js';
import { type Hours, INSTANT, LONGEST_BREAK } from './hours.js';
import type { SeenWhileFree } from './seen-while-free.js';
import type { Task } from './task.js';

/** At least this share of the cases must come out of hours, and this many must be seen to have waited for an opening. */
const [LEAST_SHARE, LEAST_SEEN] = [0.2, 20];

/** The arrivals an hour. */
interface Rates {
  readonly open: number;
  readonly closed: number;
}

/** The cases that were begun at once show the rate in open hours. Those that this rate does not explain came in closed hours. */
function ratesOf(firsts: readonly Task[], { prompt, freeTime }: SeenWhileFree, hours: Hours): Rates | null {
  const [from, to] = [firsts[0].claimed, firsts[firsts.length - 1].claimed];
  const atOpening = firsts.filter(
    ({ lastFree, claimed }) =>
      claimed - lastFree > LONGEST_BREAK && hours.between(Math.max(from, lastFree), claimed) < INSTANT,
  );
  const open = prompt.length / freeTime;
  const others = firsts.length - open * hours.between(from, to);
  if (atOpening.length < LEAST_SEEN || !(others >= LEAST_SHARE * firsts.length)) return null;
  return { open, closed: others / (to - from - hours.between(from, to)) };
}

/**
 * If many cases come out of hours, this gives the `ready` times of the first steps that waited, and returns true. Those that
 * were begun in one busy spell came at random since its start. `firsts` are in order.
 */
export function placeOutOfHours(firsts: readonly Task[], seen: SeenWhileFree, hours: Hours, random: Draws): boolean {
  const rates = ratesOf(firsts, seen, hours);
  if (rates === null) return false;
  const expectedIn = (from: number, to: number): number =>
    rates.closed * (to - from) + (rates.open - rates.closed) * hours.between(from, to);
  const waited = firsts.filter(({ lastFree, claimed }) => lastFree < claimed);
  for (let [first, next] = [0, 1]; first < waited.length; first = next++) {
    while (waited[next]?.lastFree === waited[first].lastFree) next++;
    const spell = waited.slice(first, next);
    const from = Math.max(spell[0].lastFree, firsts[0].claimed);
    const total = expectedIn(from, spell[spell.length - 1].claimed);
    const counts = Float64Array.from(spell, () => total * random.next()).sort();
    for (const [nth, task] of spell.entries()) {
      let [low, high] = [from, task.claimed];
      while (high - low > 0.01) {
        const middle = (low + high) / 2;
        if (expectedIn(from, middle) < counts[nth]) low = middle;
        else high = middle;
      }
      task.ready = low + (high - low) * random.next();
    }
  }
  return true;
}
