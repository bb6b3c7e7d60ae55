import { InputError } from '../../input/input-error.js';
import { countWhile } from '../../log/replay.js';
import type { Outline } from '../../model/model.js';
import { type Setting, sameValue, type Value } from '../../model/parameters.js';
import { modelValues, type SettingOptions } from '../model-source.js';
import { combine } from '../sweep-values.js';
import { itemRanges } from '../text-values.js';

/** A setting, as the index of its value on each axis. */
export type Point = readonly number[];

/** One dimension of the space of settings. */
export interface Axis {
  /** The values along the axis. Each step sets one parameter, or all the paired ones. */
  readonly steps: readonly Setting[];
  /** Whether neighbouring steps are similar. True for numbers, and false for texts. */
  readonly ordered: boolean;
  /** The coordinate of each step. The first is at 0, and they are 1 apart on average. */
  readonly marks: readonly number[];
  /** For an axis that varies one item of a list parameter: the index of that item. */
  readonly item?: number;
}

/** Up to this many axes, every diagonal neighbour counts. */
const FEW_AXES = 3;
/** On an axis whose values have no order, this many of the next values count as neighbours. */
const MOST_ALTERNATIVES = 20;

function axisOf(steps: readonly Setting[], ordered: boolean): Axis {
  const values = steps.map((step) => Number(Object.values(step)[0]));
  const unit = ((values.at(-1) as number) - values[0]) / (values.length - 1);
  const rises = unit < Infinity && values.every((value, nth) => nth === 0 || value > values[nth - 1]);
  return { steps, ordered, marks: values.map((value, nth) => (rises ? (value - values[0]) / unit : nth)) };
}

/** The search space: every combination of the parameters' values, without building a list of them. */
export class Space {
  readonly axes: readonly Axis[];
  readonly size: number;
  private readonly base: Setting;

  /** `items` has, for each list parameter with ranges inside, the values that each of its items can take. */
  constructor(
    values: Readonly<Record<string, readonly Value[]>>,
    paired: readonly string[] = [],
    items: Readonly<Record<string, readonly number[][]>> = {},
  ) {
    const linked = Object.entries(values).map(([name, own]) => [name, paired.includes(name) ? own : own.slice(0, 1)]);
    const together = combine(Object.fromEntries(linked), paired);
    [this.base] = together;
    const free = Object.keys(values).filter((name) => !paired.includes(name));
    const axes = free.map((name): Axis => {
      const steps = combine({ [name]: values[name] });
      const ordered = steps.every(({ [name]: value }) => typeof value === 'number' || /^-?Infinity$/.test(`${value}`));
      return axisOf(ordered ? steps.sort((a, b) => Number(a[name]) - Number(b[name])) : steps, ordered);
    });
    const steps = together.map((setting) => Object.fromEntries(paired.map((name) => [name, setting[name]])));
    const inLists = Object.entries(items).flatMap(([name, list]) =>
      list.map((own, item) => ({
        ...axisOf(
          own.map((value) => ({ [name]: value })),
          true,
        ),
        item,
      })),
    );
    this.axes = [...axes, ...inLists, axisOf(steps, true)].filter((axis) => axis.steps.length > 1);
    this.size = this.axes.reduce((size, axis) => size * axis.steps.length, 1);
  }

  settingAt(point: Point): Setting {
    const setting = { ...this.base };
    for (const [axis, { steps, item }] of this.axes.entries())
      for (const [name, value] of Object.entries(steps[point[axis]]))
        setting[name] = item === undefined ? value : (setting[name] as number[]).with(item, value as number);
    return setting;
  }

  /** The point that is nearest to a setting. */
  pointNear(setting: Setting): Point {
    return this.axes.map(({ steps, item }) => {
      const gaps = steps.map((step) => {
        const [[name, value]] = Object.entries(step);
        const wanted = item === undefined ? setting[name] : (setting[name] as number[])[item];
        return sameValue(value, wanted ?? value) ? 0 : Math.abs(Number(value) - Number(wanted)) || Infinity;
      });
      return gaps.indexOf(Math.min(...gaps));
    });
  }

  /** The index of the step on an axis that is nearest to the coordinate `mark`. */
  stepNear(axis: number, mark: number): number {
    const { marks } = this.axes[axis];
    const above = Math.min(
      marks.length - 1,
      countWhile(marks, (one) => one < mark),
    );
    return above > 0 && mark - marks[above - 1] < marks[above] - mark ? above - 1 : above;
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

  /** The distance between two points: their greatest difference on any axis, as a share of that axis. */
  distance(a: Point, b: Point): number {
    const shares = this.axes.map(({ steps, ordered }, axis) =>
      ordered ? Math.abs(a[axis] - b[axis]) / steps.length : Number(a[axis] !== b[axis]),
    );
    return Math.max(...shares);
  }
}

/** The settings that some options allow. Ranges inside a list are not multiplied out, so there can be millions. */
export function spaceOf(outline: Outline, options: SettingOptions): Space {
  const items = Object.entries(options.set ?? {}).flatMap(([name, given]) => {
    const ranges = itemRanges(name, given, outline.parameters[name]);
    if (ranges && options.paired?.includes(name))
      throw new InputError(`${name} has ranges inside its list, and cannot be paired`);
    return ranges ? [[name, ranges] as const] : [];
  });
  const firsts = items.map(([name, ranges]) => [name, ranges.map(([first]) => first)]);
  const values = modelValues(outline, { ...options, set: { ...options.set, ...Object.fromEntries(firsts) } });
  return new Space(values, options.paired, Object.fromEntries(items));
}

/** The names of the parameters that vary. */
export const varyingIn = ({ axes }: Space): string[] => [
  ...new Set(axes.flatMap(({ steps }) => Object.keys(steps[0]))),
];
