import { mean } from 'simple-statistics';
import { expectedIn, type Habits } from '../calendar/arrival-habits.js';
import type { Scale } from '../calendar/rates.js';
import type { StepFunction } from '../calendar/step-function.js';
import { DAY, WEEK } from '../calendar/time-unit.js';
import { midnightBefore } from '../calendar/timestamp.js';
import { MONDAY, weekdayOf } from '../calendar/weekdays.js';
import { InputError } from '../input/input-error.js';
import { grouped } from '../input/show.js';
import type { Draws } from './draws.js';
import { reachOf } from './observed-values.js';
import { timetableGaps } from './poisson-arrivals.js';
import { poisson, standardGamma } from './samplers.js';

const MOST_A_DAY = 10_000_000;
/** Where busy days come in spells, a run follows the log's weeks in order for this many on average (a stationary bootstrap). */
const WEEKS_IN_ORDER = 8;

/** Arrivals like a log's. Each day draws how many come, splits them into groups, and places those by the day's rates. */
export class ArrivalsLike {
  private readonly gap: ReturnType<typeof timetableGaps>;
  private readonly size: () => number;
  private readonly meanSize: number;
  private readonly meanSurprises: readonly number[];
  private readonly reaches: readonly number[];
  /** The times still to come on the day that was drawn last, the latest first. */
  private coming: number[] = [];
  /** The start of the day after that one, in milliseconds from 1970. */
  private nextDay = -Infinity;
  private last = -Infinity;
  /** The week of the run that was drawn last, and the week of the log that it follows. */
  private following = { week: -Infinity, ofLog: 0 };

  constructor(
    private readonly random: Draws,
    private readonly habits: Habits,
    private readonly rates: StepFunction,
    private readonly clock: Scale,
    private readonly scale: number,
  ) {
    const { groups } = habits;
    const sizes = random.choice({ values: groups.map((_, nth) => nth + 1), weights: groups });
    this.size = groups.length > 1 ? sizes.sample : (): number => 1;
    this.meanSize = groups.reduce((sum, weight, nth) => sum + weight * (nth + 1), 0) / groups.reduce((a, b) => a + b);
    this.meanSurprises = habits.surprises?.map((own) => mean(own as number[])) ?? [];
    this.reaches = habits.surprises?.map((own, weekday) => reachOf(own, this.meanSurprises[weekday])) ?? [];
    this.gap = timetableGaps(rates);
  }

  /** The gap from `now`, or from the arrival that was drawn last if that is later, to the next. */
  gapFrom(now: number): number {
    const { origin, unit } = this.clock;
    const { dawn } = this.habits;
    const from = Math.max(now, this.last);
    for (;;) {
      const time = this.coming.pop();
      if (time === undefined) {
        const start = Math.max(from, (this.nextDay - origin) / unit);
        const opening = this.scale > 0 ? start + this.gap(start, 0) : Infinity;
        if (opening === Infinity) return Infinity;
        this.drawDay(Math.max(this.nextDay, midnightBefore(origin + opening * unit - dawn) + dawn));
        // Rounding can put the clock a little past the time of a group that is still arriving.
      } else if (time >= from - 1e-12 * Math.abs(from)) {
        this.last = time;
        return Math.max(0, time - from);
      }
    }
  }

  private drawDay(start: number): void {
    const { origin, unit } = this.clock;
    this.nextDay = start + DAY;
    let time = (start - origin) / unit;
    const expected = expectedIn(this.rates, time, (this.nextDay - origin) / unit);
    if (expected * this.scale > MOST_A_DAY)
      throw new InputError(
        `arrivalsLike: that scale gives over ${grouped(MOST_A_DAY)} arrivals a day, which is the limit`,
      );
    const sizes = this.groupsOn(start, expected);
    const marks = this.placesOf(sizes.length).map((place) => expected * place);
    for (const [nth, size] of sizes.entries()) {
      time += this.gap(time, marks[nth] - (marks[nth - 1] ?? 0));
      for (let member = 0; member < size; member++) this.coming.push(time);
    }
    this.coming.reverse();
  }

  /** Places from 0 to 1, in order. Evenly spaced ones are laid round a circle, from a random start, with gamma gaps. */
  private placesOf(length: number): Float64Array {
    const { random } = this;
    const { jitter } = this.habits;
    if (jitter === 1) return Float64Array.from({ length }, () => random.next()).sort();
    let total = 0;
    const sums = Float64Array.from({ length }, () => {
      total += standardGamma(random, 1 / Math.max(1e-6, jitter));
      return total;
    });
    const start = random.next();
    return sums.map((sum) => (start + sum / total) % 1).sort();
  }

  /** One of the surprises of a day's weekday. */
  private surpriseOn(day: number, surprises: readonly number[]): number {
    const { random, following } = this;
    const { spellsFrom } = this.habits;
    if (spellsFrom === null) return random.pick(surprises);
    const week = Math.floor((day - MONDAY - spellsFrom * DAY) / WEEK);
    if (week !== following.week) {
      const jumps = following.week === -Infinity || random.next() < 1 / WEEKS_IN_ORDER;
      const ofLog = jumps ? Math.floor(random.next() * surprises.length) : following.ofLog + week - following.week;
      this.following = { week, ofLog: ofLog % surprises.length };
    }
    return surprises[this.following.ofLog];
  }

  /** The sizes of the groups that come on a day, in a random order. */
  private groupsOn(day: number, expected: number): number[] {
    const weekday = weekdayOf(day);
    const { random, scale, meanSize } = this;
    const { surprises, dispersion } = this.habits;
    const usual = (scale * expected) / meanSize;
    if (surprises === null)
      return Array.from({ length: random.luck.of(0).add(poisson(random, usual), usual) }, this.size);
    // The variance that comes from chance grows with the scale. That from busy and quiet days grows with its square.
    const byChance = dispersion > meanSize ? meanSize / dispersion : 1;
    const sd = Math.sqrt(expected * scale * (byChance + scale * (1 - byChance)));
    const sizes: number[] = [];
    const surprise = random.luck
      .ofObserved(0, sd * this.reaches[weekday])
      .add(sd * this.surpriseOn(day, surprises[weekday]), sd * this.meanSurprises[weekday]);
    let left = Math.floor(scale * expected + surprise + random.next());
    // The last group comes whole or not at all, with the chance that keeps the mean count right.
    for (let size = this.size(); left >= size || random.next() * size < left; size = this.size()) {
      sizes.push(size);
      left -= size;
    }
    return sizes;
  }
}
