import type { Setting, Value } from '../../model/parameters.js';
import { combine } from '../sweep-values.js';

/** A setting, as the index of its value on each axis. */
export type Point = readonly number[];

export interface Axis {
  /** Each sets one parameter, or all the paired ones. */
  readonly steps: readonly Setting[];
  /** Whether steps that are near are alike, as numbers are and texts are not. */
  readonly ordered: boolean;
}

/** Up to this many axes, every diagonal neighbour counts. */
const FEW_AXES = 3;
/** On an axis whose values have no order, this many of the next values count as neighbours. */
const MOST_ALTERNATIVES = 20;

/** Every combination of some values, without a list of them. */
export class Space {
  readonly axes: readonly Axis[];
  readonly size: number;
  private readonly base: Setting;

  constructor(values: Readonly<Record<string, readonly Value[]>>, paired: readonly string[] = []) {
    const linked = Object.entries(values).map(([name, own]) => [name, paired.includes(name) ? own : own.slice(0, 1)]);
    const together = combine(Object.fromEntries(linked), paired);
    [this.base] = together;
    const free = Object.keys(values).filter((name) => !paired.includes(name));
    const axes = free.map((name): Axis => {
      const steps = combine({ [name]: values[name] });
      const ordered = steps.every(({ [name]: value }) => typeof value === 'number' || /^-?Infinity$/.test(`${value}`));
      return { steps: ordered ? steps.sort((a, b) => Number(a[name]) - Number(b[name])) : steps, ordered };
    });
    const steps = together.map((setting) => Object.fromEntries(paired.map((name) => [name, setting[name]])));
    this.axes = [...axes, { steps, ordered: true }].filter((axis) => axis.steps.length > 1);
    this.size = this.axes.reduce((size, axis) => size * axis.steps.length, 1);
  }

  settingAt(point: Point): Setting {
    return Object.assign({ ...this.base }, ...point.map((step, axis) => this.axes[axis].steps[step]));
  }

  all(): Point[] {
    return this.axes.reduce<Point[]>(
      (points, { steps }) => points.flatMap((point) => steps.map((_, step) => [...point, step])),
      [[]],
    );
  }

  /** The points one step away: along an axis, or along two at once, or with few axes along any number. */
  neighbours(point: Point): Point[] {
    const { axes } = this;
    const reach = axes.length <= FEW_AXES ? axes.length : axes.length <= 4 * FEW_AXES ? 2 : 1;
    let moves: { to: Point; changed: number }[] = [{ to: point, changed: 0 }];
    const alternatives: Point[] = [];
    for (const [axis, { steps, ordered }] of axes.entries()) {
      if (ordered) {
        const near = [point[axis] - 1, point[axis] + 1].filter((step) => step in steps);
        const open = moves.filter(({ changed }) => changed < reach);
        moves = [
          ...moves,
          ...open.flatMap(({ to, changed }) => near.map((step) => ({ to: to.with(axis, step), changed: changed + 1 }))),
        ];
        continue;
      }
      for (let ahead = 1; ahead < steps.length && ahead <= MOST_ALTERNATIVES; ahead++)
        alternatives.push(point.with(axis, (point[axis] + ahead) % steps.length));
    }
    return [...moves.slice(1).map(({ to }) => to), ...alternatives];
  }

  /** The greatest share of an axis that lies between two points. */
  distance(a: Point, b: Point): number {
    const shares = this.axes.map(({ steps, ordered }, axis) =>
      ordered ? Math.abs(a[axis] - b[axis]) / steps.length : Number(a[axis] !== b[axis]),
    );
    return Math.max(...shares);
  }
}
