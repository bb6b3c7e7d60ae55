import { type Clock, hasClock, momentText } from '../../calendar/time-text.js';
import { DAY, MILLISECONDS_IN } from '../../calendar/time-unit.js';
import { counted, grouped, show } from '../../input/show.js';
import type { Setting } from '../../model/parameters.js';
import { LEAST_FOR_WARM_UP } from '../../stats/warm-up.js';
import type { Draft } from '../checkpoint.js';
import { csv, distinct } from '../csv.js';
import { axisTime, pointFigure } from '../report/axis-text.js';
import type { Axis, Block, ChartPoint, Table } from '../report/report.js';
import type { MeanSeries } from './mean-series.js';
import type { Settled } from './settling.js';

const MOST_POINTS = 400;
const LINES_A_CHART = 6;
const MOST_LINES = 36;

/** How long one setting's mean series takes to settle. */
export interface WarmUp extends Settled {
  readonly series: string;
  readonly setting: Setting;
}

interface Curve {
  readonly label: string;
  /** Undefined for a tally by period, which has no warm-up. */
  readonly warmUp: Settled | undefined;
  readonly start: number;
  readonly least: number;
  readonly points: readonly ChartPoint[];
  /** How many samples each point stands for. */
  readonly stride: number;
  /** The first time at which a run had no value. */
  readonly thinFrom: number | undefined;
}

type Averaged = Pick<MeanSeries, 'aligned' | 'least' | 'length' | 'at'>;

/** Reduces a series to a chart's line. Neighbouring samples are averaged, since skipping some could cause aliasing. */
function lineOf(series: Averaged, label: string, runs: number, warmUp: Settled | undefined): Curve {
  const stride = Math.ceil(series.length / MOST_POINTS);
  const points: ChartPoint[] = [];
  let thinFrom: number | undefined;
  for (let from = 0; from < series.length; from += stride) {
    const all = Array.from({ length: Math.min(stride, series.length - from) }, (_, nth) => series.at(from + nth));
    thinFrom ??= all.find(({ count }) => count < runs)?.time;
    const known = all.filter(({ mean }) => mean !== null);
    const average = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
    const end = (side: 0 | 1): number => average(known.map(({ interval }) => interval?.[side] ?? Number.NaN));
    const ranges = all.flatMap(({ range }) => (range ? [range] : []));
    points.push({
      x: average(all.map(({ time }) => time)),
      series: label,
      y: average(known.map(({ mean }) => mean as number)),
      interval: Number.isNaN(end(0)) ? null : [end(0), end(1)],
      ...(ranges.length > 0 && {
        range: [average(ranges.map(([low]) => low)), average(ranges.map(([, high]) => high))],
      }),
    });
  }
  return {
    label,
    warmUp,
    start: series.at(0).time,
    least: series.least,
    points,
    stride,
    thinFrom,
  };
}

/** The figures of some lines, with a row for each period. */
function tableOf(lines: readonly Curve[], x: Axis, y: Axis): Table {
  const figures = lines.map(({ points }) => new Map(points.map((point) => [Number(point.x), pointFigure(y, point)])));
  const times = [...new Set(figures.flatMap((one) => [...one.keys()]))].sort((a, b) => a - b);
  return {
    columns: ['From', ...lines.map(({ label }) => (lines.length > 1 ? label : y.label))],
    rows: times.map((time) => [axisTime(x, time), ...figures.map((one) => one.get(time) ?? '')]),
    words: [0],
  };
}

/**
 * The CSV file and the charts of one tracked series, or of a tally's periods: its mean and band across the runs of each
 * setting.
 */
export class SeriesFile {
  readonly warmUps: WarmUp[] = [];
  /** Whether it is a tally of booleans, whose chart shows percentages. */
  isShare = false;
  private readonly lines: Curve[] = [];
  private settings = 0;
  private unaligned = 0;

  constructor(
    private readonly draft: Draft,
    private readonly name: string,
    private readonly clock: Clock,
  ) {}

  begin(parameters: readonly string[]): void {
    const names = distinct(['time', 'runs', 'mean', 'low', 'high', ...parameters]);
    this.draft.append(csv([[...names.slice(5), ...names.slice(0, 5)]]));
  }

  /** Adds one setting's series. `runs` is the number of its runs that did not fail. */
  add(setting: Setting, label: string | null, series: Averaged, runs: number, warmUp?: Settled): void {
    if (!series.aligned) {
      this.unaligned++;
      return;
    }
    for (let from = 0; from < series.length; from += 2000) {
      const points = Array.from({ length: Math.min(2000, series.length - from) }, (_, nth) => series.at(from + nth));
      this.draft.append(
        csv(
          points.map(({ time, count, mean, interval }) => [
            ...Object.values(setting),
            time,
            count,
            mean,
            interval?.[0],
            interval?.[1],
          ]),
        ),
      );
    }
    if (series.length === 0 || label === null) return;
    this.settings++;
    if (warmUp) this.warmUps.push({ series: this.name, setting, ...warmUp });
    if (this.lines.length < MOST_LINES) this.lines.push(lineOf(series, label, runs, warmUp));
  }

  warnings(): string[] {
    if (this.unaligned === 0) return [];
    return [
      `The runs of ${counted(this.unaligned, 'setting')} sampled the series ${show(this.name)} at different times, so it has no mean there; call track at the same time in every run.`,
    ];
  }

  /** Advice on the warm-up. It suggests the longest for all the settings, so that they stay comparable. */
  private advice(): string {
    const { name, clock, warmUps, lines } = this;
    const [settled, unsettled] = ['settles', 'unsettled'].map((one) =>
      warmUps.filter(({ verdict }) => verdict === one),
    );
    const longest = Math.max(...settled.map(({ time }) => time as number));
    const named = lines.filter(({ warmUp }) => warmUp?.verdict === 'unsettled').map(({ label }) => label);
    const where =
      unsettled.length === warmUps.length
        ? ''
        : ` for ${counted(unsettled.length, 'setting')}${named.length > 0 ? ` (${[...named.slice(0, 3), ...(unsettled.length > 3 ? ['…'] : [])].join('; ')})` : ''}`;
    const moment = `${momentText(longest, clock)}${hasClock(clock.unit) ? ` (time ${Number(longest.toPrecision(7))})` : ''}`;
    const until = `a warm-up until ${moment}${settled.length > 1 ? ', in its slowest setting' : ''}`;
    const need = longest === lines[0].start ? 'no warm-up' : until;
    const sentences = [
      unsettled.length > 0 &&
        `${name} never settles${where}: it is still changing after half of the run, so run for longer, or see whether it grows without end.`,
      settled.length > 0 && `By MSER-5, ${name} ${unsettled.length > 0 ? 'otherwise ' : ''}needs ${need}.`,
      settled.length + unsettled.length < warmUps.length &&
        `The runs cannot show whether ${name} settles${settled.length + unsettled.length > 0 ? ' in every setting' : ''}. That takes ${LEAST_FOR_WARM_UP} samples or more, and enough runs that go on well past the warm-up.`,
    ];
    return sentences.filter(Boolean).join(' ');
  }

  blocks(): Block[] {
    const { name, clock, lines, settings } = this;
    const isTracked = this.warmUps.length > 0;
    const blocks: Block[] = [];
    for (let from = 0; from < lines.length; from += LINES_A_CHART) {
      const shown = lines.slice(from, from + LINES_A_CHART);
      const marks = shown.flatMap(({ label, start, warmUp }) =>
        warmUp?.time == null || warmUp.time === start ? [] : [{ series: label, x: warmUp.time }],
      );
      const title = `${name}: the mean ${isTracked ? 'across runs' : 'by period, over all the runs'}, in its 95% band`;
      const y = { label: name, percent: this.isShare, ...(shown.every(({ least }) => least >= 0) && { least: 0 }) };
      const points = shown.flatMap((line) => line.points);
      const notes = [
        points.some(({ range }) => range) && 'The pale band, between dotted lines, is where 9 runs in 10 lie.',
        marks.length > 0 && 'A dashed line marks the end of the suggested warm-up.',
      ];
      const note = notes.filter(Boolean).join(' ') || undefined;
      const day = hasClock(clock.unit) ? DAY / (MILLISECONDS_IN[clock.unit] as number) : 0;
      const isDaily = !isTracked && points.every(({ x }) => Number(x) >= 0 && Number(x) < day);
      const x = { label: isTracked ? 'time' : 'start of the period', clock, isDaily };
      blocks.push({ chart: { type: 'series', title, note, x, y, points, marks } });
      if (!isTracked) blocks.push({ table: tableOf(shown, x, y), details: `${name}, period by period` });
    }
    if (isTracked) blocks.push({ text: this.advice() });
    const stride = Math.max(...lines.map((line) => line.stride));
    const thinFrom = Math.min(...lines.map((line) => line.thinFrom ?? Infinity));
    const notes = [
      stride > 1 && `Each point is the average of up to ${grouped(stride)} samples, and of their bands.`,
      thinFrom < Infinity &&
        `From ${momentText(thinFrom, clock)} on, some runs had ended or had no value, and the mean is of the others.`,
      settings > lines.length &&
        `These are the first ${lines.length} of ${grouped(settings)} settings; the CSV file has all.`,
    ].filter(Boolean);
    return notes.length > 0 ? [...blocks, { text: notes.join(' '), pageOnly: true }] : blocks;
  }
}
