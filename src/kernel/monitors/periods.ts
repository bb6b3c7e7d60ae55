import { isAt } from '../../calendar/time-rounding.js';
import { positive, refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { grouped } from '../../input/show.js';
import { Observations, type TallyStatistics } from '../../stats/observations.js';

const MAX_PERIODS = 10_000;

/** A tally's figures for the observations from `from` up to, but not including, `to`. */
export interface PeriodStatistics extends TallyStatistics {
  readonly from: number;
  readonly to: number;
}

/** Checks the options `every` and `repeat` of an `owner`, and gives how many periods a cycle has. */
export function periodsInCycle(owner: string, every: number, repeat: number | undefined): number {
  positive(`${owner}: every`, every);
  if (repeat === undefined) return Infinity;
  const cycle = Math.round(positive(`${owner}: repeat`, repeat) / every);
  if (isAt(cycle * every, repeat) && cycle <= MAX_PERIODS) return cycle;
  return refuse(`${owner}: repeat`, `every (${every}) times a whole number up to ${grouped(MAX_PERIODS)}`, repeat);
}

/** Observations, by the period in which they fall. */
export class Periods {
  private readonly observations = new Map<number, Observations>();
  /** How many periods a cycle has. */
  private readonly cycle: number;

  constructor(
    private readonly every: number,
    repeat: number | undefined,
  ) {
    this.cycle = periodsInCycle('Tally', every, repeat);
  }

  add(value: number, time: number): void {
    const { every, cycle, observations } = this;
    const nearest = Math.round(time / every);
    const period = isAt(time, nearest * every) ? nearest : Math.floor(time / every);
    const key = cycle < Infinity ? period - cycle * Math.floor(period / cycle) : period;
    if (!observations.has(key)) {
      if (observations.size >= MAX_PERIODS)
        throw new InputError(
          `a tally has at most ${grouped(MAX_PERIODS)} periods; give it a longer every, or a repeat`,
        );
      observations.set(key, new Observations());
    }
    observations.get(key)?.add(value);
  }

  clear(): void {
    this.observations.clear();
  }

  /** Every period of a cycle. Without a cycle, those that have observations. */
  all(): { from: number; to: number; observations: Observations }[] {
    const { every, cycle, observations } = this;
    const keys = cycle < Infinity ? [...new Array(cycle).keys()] : [...observations.keys()].sort((a, b) => a - b);
    return keys.map((key) => ({
      from: key * every + 0,
      to: (key + 1) * every,
      observations: observations.get(key) ?? new Observations(),
    }));
  }
}
