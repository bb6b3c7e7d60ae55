import { extent } from 'simple-statistics';
import { grouped } from '../../input/show.js';
import type { Value } from '../../model/parameters.js';
import { isShare, measureOf, type Summary } from '../summary.js';
import { percent } from './figures.js';
import type { Axis, Block, Chart, ChartPoint } from './report.js';

const MOST_SERIES = 6;
const MOST_NAMED_ROWS = 120;
const MOST_PANELS = 40;

/** A parameter that varies, with those that are paired with it. */
interface Dimension {
  readonly names: string[];
  /** The parameter's distinct values, in ascending order if they are numbers. */
  readonly values: readonly Value[];
  readonly numeric: boolean;
}

/** The text that the charts use for settings and parameters. */
export interface Naming {
  text(name: string, value: Value): string;
  label(summary: Summary, names: readonly string[]): string;
  /** What to call a parameter. */
  title(name: string): string;
  readonly chances: readonly string[];
  readonly winner?: Summary | undefined;
}

/**
 * Charts a sweep as lines, named rows or a grid. Further parameters get a panel for each combination of their values.
 */
export class SweepCharts {
  private readonly dimensions: Dimension[] = [];

  constructor(
    private readonly summaries: readonly Summary[],
    private readonly varying: readonly string[],
    private readonly naming: Naming,
  ) {
    const distinct = (names: readonly string[]): Value[][] => {
      const rows = summaries.map(({ setting }) => names.map((name) => setting[name]));
      return [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
    };
    const all = varying.map((name): Dimension => {
      const values = distinct([name]).map(([value]) => value);
      const numeric = values.every((value) => typeof value === 'number');
      return { names: [name], values: numeric ? values.sort((a, b) => a - b) : values, numeric };
    });
    for (const one of all.sort((a, b) => Number(b.numeric) - Number(a.numeric) || b.values.length - a.values.length)) {
      const leader = this.dimensions.find(
        ({ names, values }) => distinct([names[0], ...one.names]).length === values.length,
      );
      if (leader) leader.names.push(...one.names);
      else this.dimensions.push(one);
    }
  }

  /** The charts of one measure, or a sentence on why it has no chart. */
  of(measure: string, title: string, label: string, limits: Axis['limits']): Block[] {
    const { summaries } = this;
    const figures = summaries
      .flatMap((summary) => measureOf(summary, measure) ?? [])
      .filter(({ mean }) => mean !== null);
    if (figures.length === 0) return [];
    const y: Axis = {
      label,
      limits,
      percent: isShare(figures[0]),
      ...(figures.every(({ min }) => Number(min) >= 0) && { least: 0 }),
    };
    const [across, second, ...rest] = this.dimensions;
    if (!across?.numeric && summaries.length <= MOST_NAMED_ROWS) {
      const points = summaries.map((one) =>
        this.point(one, measure, this.naming.label(one, this.varying) || 'all runs', ''),
      );
      return [{ chart: { type: 'intervals', title, x: { label: '' }, y, points } }];
    }
    const asLines = across.numeric && (second?.values.length ?? 1) <= MOST_SERIES;
    const panels = new Map<string, Summary[]>();
    for (const summary of summaries) {
      const key = this.naming.label(
        summary,
        rest.flatMap(({ names }) => names),
      );
      panels
        .set(key, panels.get(key) ?? [])
        .get(key)
        ?.push(summary);
    }
    if (panels.size > MOST_PANELS || !(asLines || second)) {
      const need =
        panels.size > MOST_PANELS
          ? `${grouped(panels.size)} panels, and ${MOST_PANELS}`
          : `${grouped(summaries.length)} rows, and ${MOST_NAMED_ROWS}`;
      return [
        {
          text: `There is no chart: these settings would need ${need} is the most that can be read. Sort the table instead.`,
          pageOnly: true,
        },
      ];
    }
    const span = extent(
      figures.flatMap(({ mean, interval }) => (asLines && interval ? [...interval] : [mean as number])),
    );
    const draw = (some: Summary[], own: string): Chart =>
      asLines
        ? this.lines(some, measure, own, panels.size > 1 ? { ...y, span } : y)
        : this.grid(some, measure, own, y, span);
    return [...panels].map(([key, some]) => ({ chart: draw(some, key ? `${title}, with ${key}` : title) }));
  }

  private point(summary: Summary, measure: string, x: ChartPoint['x'], series: string): ChartPoint {
    const { mean = null, interval = null, count = 0 } = measureOf(summary, measure) ?? {};
    const doubtful = count < summary.runs || summary.deadlocked > 0;
    return { x, series, y: mean ?? Number.NaN, interval, doubtful, best: summary === this.naming.winner };
  }

  private axis({ names }: Dimension): Axis {
    const [name, ...partners] = names.map(this.naming.title);
    return {
      label: `${name}${partners.length > 0 ? `, paired with ${partners.join(', ')}` : ''}`,
      percent: this.naming.chances.includes(names[0]),
    };
  }

  private lines(summaries: readonly Summary[], measure: string, title: string, y: Axis): Chart {
    const [across, second] = this.dimensions;
    const points = summaries.map((summary) =>
      this.point(
        summary,
        measure,
        summary.setting[across.names[0]] as number,
        this.naming.label(summary, second?.names ?? []),
      ),
    );
    return { type: 'intervals', title, x: this.axis(across), y, points };
  }

  private grid(
    summaries: readonly Summary[],
    measure: string,
    title: string,
    y: Axis,
    [low, high]: readonly number[],
  ): Chart {
    const [across, down] = this.dimensions;
    const tick = ({ names: [name] }: Dimension, value: Value): string => this.naming.text(name, value);
    const brief = (value: number): string => {
      const text = y.percent ? percent(value, 0) : String(Number(value.toPrecision(3)));
      return text.length > 6 ? value.toExponential(1) : text;
    };
    const cells = summaries.map((summary) => {
      const { y: mean, doubtful, best } = this.point(summary, measure, 0, '');
      return {
        x: tick(across, summary.setting[across.names[0]]),
        y: tick(down, summary.setting[down.names[0]]),
        rate: (mean - low) / (high - low || 1),
        note: Number.isNaN(mean) ? '×' : `${brief(mean)}${doubtful ? '*' : ''}`,
        best,
        barred: y.limits?.some(({ value, sign }) => sign * (mean - value) > 0),
      };
    });
    const order = {
      x: across.values.map((value) => tick(across, value)),
      y: down.values.map((value) => tick(down, value)),
    };
    const starred = cells.some(({ note }) => note.endsWith('*'))
      ? ' * Some of its runs gave no value, or were deadlocked.'
      : '';
    const note = `Means from ${brief(low)} (light) to ${brief(high)} (dark); the table has their intervals.${starred}`;
    return {
      type: 'grid',
      title,
      note,
      x: this.axis(across),
      y: { ...this.axis(down), limits: y.limits },
      cells,
      order,
    };
  }
}
