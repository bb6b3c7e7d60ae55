import seedrandom from 'seedrandom';
import { habitReaders } from '../calendar/arrival-habits.js';
import { Calendar } from '../calendar/calendar.js';
import { Timetable } from '../calendar/timetable.js';
import { nonNegative, onlyKeys, refuse } from '../input/checks.js';
import { ArrivalsLike } from './arrivals-like.js';
import { type Distribution, Draws } from './draws.js';
import type { Crowd } from './luck.js';
import { timetableGaps } from './poisson-arrivals.js';
import { standardExponential } from './samplers.js';

/** A stream's position, as plain JSON. */
export type RandomState = readonly [number, number, number, number];

/** The options of `arrivalsLike`. */
export interface ArrivalsLikeOptions {
  /** The length of a period in which the rate is taken to be constant. The default is an hour. */
  readonly every?: number | undefined;
  /** The length of the pattern's cycle. The default is a week if the log covers two, and otherwise a day. */
  readonly repeat?: number | undefined;
  /** Multiplies the number of arrivals: 1.1 is 10% more. */
  readonly scale?: number | undefined;
}

/** What a stream needs of its simulation, to follow a timetable. */
interface StreamClock extends Crowd {
  readonly agenda: { readonly now: number };
  readonly calendar: Calendar;
}

/**
 * A named sequence of random numbers. It depends on the seed and the name, and on nothing else.
 * @example
 * ```ts
 * import { Simulation } from 'sandtable';
 *
 * const sim = new Simulation();
 * const service = sim.random('service').triangular({ min: 2, mode: 3, max: 7 });
 * console.log(service.sample() >= 2); // true
 * ```
 */
export class RandomStream extends Draws {
  #generator: { int32(): number; state(): { a: number; b: number; c: number; d: number } };

  readonly #clock: StreamClock;
  readonly #start: RandomState;
  #isRestored = false;

  /** @internal */
  constructor(
    seed: number,
    name: string,
    clock: StreamClock = { agenda: { now: 0 }, calendar: new Calendar(undefined), living: 0 },
  ) {
    super(clock);
    this.#clock = clock;
    // This is seedrandom's fastest generator whose streams stay unrelated for similar seeds. It differs from the
    // published Tyche-i in one rotation, and must stay as it is: saves and replay commands depend on it.
    // It pads a seed with zeros, so a closing mark keeps "a" apart from "a\0".
    this.#generator = seedrandom.tychei(`${seed}:${name};`, { state: true });
    this.#start = this.save();
  }

  override int32(): number {
    return this.#generator.int32();
  }

  /**
   * The gaps of a Poisson process, for `sim.arrivals`. The rate is in arrivals for each unit of time, and can be 0.
   * With a timetable, a sample is the gap from the time at which it is drawn.
   */
  poissonArrivals(parameters: { rate: number | Timetable }): Distribution {
    onlyKeys('poissonArrivals', parameters, ['rate']);
    const { rate } = parameters;
    if (!(rate instanceof Timetable)) {
      if (typeof rate !== 'number') refuse('poissonArrivals: rate', 'a number or a Timetable', rate);
      return this.exponential({ rate: nonNegative('poissonArrivals: rate', rate) });
    }
    const { agenda, calendar } = this.#clock;
    const gap = timetableGaps(rate.on(calendar));
    const luck = this.luck.of(1);
    return { sample: () => gap(agenda.now, luck.add(standardExponential(this), 1)) };
  }

  /**
   * Gaps for `sim.arrivals` that are like those in a column of a log. They have its pattern by period, its spread between
   * days, its groups that come together, and its even spacing if it has that.
   */
  arrivalsLike(
    table: { readonly columns: readonly string[] },
    column: string | readonly [date: string, time: string],
    options: ArrivalsLikeOptions = {},
  ): Distribution {
    onlyKeys('arrivalsLike', options, ['every', 'repeat', 'scale']);
    const { scale = 1, ...periods } = options;
    const read = habitReaders.get(table) ?? refuse('arrivalsLike: the log', "a table from the model's data", table);
    const { rates, ...habits } = read(column, periods);
    const { agenda, calendar } = this.#clock;
    const steps = rates.on(calendar);
    const clock = { origin: calendar.origin(), unit: calendar.unitLength('arrivalsLike') };
    const arrivals = new ArrivalsLike(this, habits, steps, clock, nonNegative('arrivalsLike: scale', scale));
    return { sample: () => arrivals.gapFrom(agenda.now) };
  }

  /** @internal Whether it has left its first position. */
  get hasMoved(): boolean {
    return this.#isRestored || this.save().some((word, nth) => word !== this.#start[nth]);
  }

  /** The stream's position, for `restore`. */
  save(): RandomState {
    const { a, b, c, d } = this.#generator.state();
    return [a, b, c, d];
  }

  /** Goes back (or on) to a saved position. Distributions made from this stream follow it. */
  restore(state: RandomState): void {
    if (!isRandomState(state)) refuse('A random state', 'the four integers that save() gave', state);
    const [a, b, c, d] = state;
    this.#isRestored = true;
    this.luck.stop();
    this.#generator = seedrandom.tychei('', { state: { a, b, c, d } });
  }
}

/** All zeros is no state: the generator would never leave it. */
export function isRandomState(state: unknown): state is RandomState {
  return (
    Array.isArray(state) &&
    state.length === 4 &&
    state.every((word) => typeof word === 'number' && word === (word | 0)) &&
    state.some((word) => word !== 0)
  );
}
