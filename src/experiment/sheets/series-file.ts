import { counted, grouped, show } from '../../input/show.js';
import { momentText, type TimeUnit } from '../../input/time-unit.js';
import type { Draft } from '../checkpoint.js';
import { type CsvRow, csv, distinct } from '../csv.js';
import type { Block, ChartPoint } from '../report/report.js';
import type { MeanSeries } from './mean-series.js';

const MOST_POINTS = 400;
const LINES_A_CHART = 6;
const MOST_LINES = 36;

interface Line {
  readonly points: readonly ChartPoint[];
  /** How many samples each point stands for. */
  readonly stride: number;
  /** The first time at which a run had no value. */
  readonly thinFrom: number | undefined;
}

/** Neighbours are averaged, and not skipped, so that no rhythm of the model can beat against the chart's. */
function lineOf(series: MeanSeries, label: string, runs: number): Line {
  const stride = Math.ceil(series.length / MOST_POINTS);
  const points: ChartPoint[] = [];
  let thinFrom: number | undefined;
  for (let from = 0; from < series.length; from += stride) {
    const all = Array.from({ length: Math.min(stride, series.length - from) }, (_, nth) => series.at(from + nth));
    thinFrom ??= all.find(({ count }) => count < runs)?.time;
    const known = all.filter(({ mean }) => mean !== null);
    const average = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
    const end = (side: 0 | 1): number => average(known.map(({ interval }) => interval?.[side] ?? Number.NaN));
    points.push({
      x: average(all.map(({ time }) => time)),
      series: label,
      y: average(known.map(({ mean }) => mean as number)),
      interval: Number.isNaN(end(0)) ? null : [end(0), end(1)],
    });
  }
  return { points, stride, thinFrom };
}

/** The CSV file and the charts of one tracked series: its mean and band across the runs of each setting. */
export class SeriesFile {
  private readonly lines: Line[] = [];
  private settings = 0;
  private unaligned = 0;

  constructor(
    private readonly draft: Draft,
    private readonly name: string,
    private readonly unit: TimeUnit | undefined,
  ) {}

  begin(parameters: readonly string[]): void {
    const names = distinct(['time', 'runs', 'mean', 'low', 'high', ...parameters]);
    this.draft.append(csv([[...names.slice(5), ...names.slice(0, 5)]]));
  }

  /** `runs` is how many of the setting's did not fail. */
  add(setting: CsvRow, label: string, series: MeanSeries, runs: number): void {
    if (!series.aligned) {
      this.unaligned++;
      return;
    }
    for (let from = 0; from < series.length; from += 2000) {
      const points = Array.from({ length: Math.min(2000, series.length - from) }, (_, nth) => series.at(from + nth));
      this.draft.append(
        csv(
          points.map(({ time, count, mean, interval }) => [
            ...setting,
            time,
            count,
            mean,
            interval?.[0],
            interval?.[1],
          ]),
        ),
      );
    }
    if (series.length > 0 && this.settings++ < MOST_LINES) this.lines.push(lineOf(series, label, runs));
  }

  warnings(): string[] {
    if (this.unaligned === 0) return [];
    return [
      `The runs of ${counted(this.unaligned, 'setting')} sampled the series ${show(this.name)} at different times, so it has no mean there; call track at the same time in every run.`,
    ];
  }

  blocks(): Block[] {
    const { name, unit, lines, settings } = this;
    const blocks: Block[] = [];
    for (let from = 0; from < lines.length; from += LINES_A_CHART) {
      const points = lines.slice(from, from + LINES_A_CHART).flatMap((line) => line.points);
      const title = `${name}: the mean across runs, in its 95% band`;
      blocks.push({ chart: { type: 'series', title, x: { label: 'time', unit }, y: { label: name }, points } });
    }
    const stride = Math.max(...lines.map((line) => line.stride));
    const thinFrom = Math.min(...lines.map((line) => line.thinFrom ?? Infinity));
    const notes = [
      stride > 1 && `Each point is the average of up to ${grouped(stride)} samples, and of their bands.`,
      thinFrom < Infinity &&
        `From ${momentText(thinFrom, unit)} on, some runs had ended or had no value, and the mean is of the others.`,
      settings > lines.length &&
        `These are the first ${lines.length} of ${grouped(settings)} settings; the CSV file has all.`,
    ].filter(Boolean);
    return notes.length > 0 ? [...blocks, { text: notes.join(' '), pageOnly: true }] : blocks;
  }
}
