import { chanceText } from '../../input/parse-chance.js';
import { counted } from '../../input/show.js';
import type { Value } from '../../model/parameters.js';
import { type CsvRow, distinct } from '../csv.js';
import type { SettingSummary } from '../summary.js';
import { measureText } from './figures.js';
import type { Block, ChartPoint, Table } from './report.js';

const MOST_SERIES = 10;
const MOST_NAMED_ROWS = 120;
const MOST_FAILURES = 20;

/** How a model's settings and measures are worded. */
export interface Wording {
  /** The measures to show, by name, with their headings. */
  readonly measures: ReadonlyMap<string, string>;
  /** The settings that are shown as percentages. */
  readonly chances: readonly string[];
  /** Whether a setting that does not vary goes without saying. */
  unsaid?(name: string, value: Value): boolean;
  replay(summary: SettingSummary, seed: number): string;
}

/** The standard tables and charts of a sweep over any model. */
export class SweepView {
  private readonly names: readonly string[];
  private readonly varying: readonly string[];

  constructor(
    private readonly summaries: readonly SettingSummary[],
    private readonly wording: Wording,
  ) {
    this.names = Object.keys(summaries[0].setting);
    this.varying = this.names.filter((name) => this.valuesOf(name).size > 1);
  }

  /** What all the settings share, as a sentence. */
  common(): string {
    const [first] = this.summaries;
    const said = this.names.filter(
      (name) => !this.varying.includes(name) && !this.wording.unsaid?.(name, first.setting[name]),
    );
    const fixed = this.label(first, said);
    const size = `${counted(this.summaries.length, 'setting')} of ${counted(this.summaries[0].runs, 'run')}`;
    return `${size}${fixed && `, with ${fixed}`}.`;
  }

  table(): Table {
    const { summaries, varying, wording } = this;
    const failures = summaries.some(({ failed }) => failed > 0);
    return {
      columns: [...varying, ...wording.measures.values(), ...(failures ? ['Failed'] : [])],
      rows: summaries.map(({ setting, measures, failed }) => [
        ...varying.map((name) => this.text(name, setting[name])),
        ...[...wording.measures.keys()].map((name) => measureText(measures[name])),
        ...(failures ? [String(failed)] : []),
      ]),
      words: [],
      commands: summaries.map((summary) => wording.replay(summary, summary.firstSeed)),
    };
  }

  /** A row for each measure, which reads better when there are many. */
  tallTable(): Table {
    const { summaries, varying, wording } = this;
    const pairs = summaries.flatMap((summary) =>
      [...wording.measures].map(([name, heading]) => ({ summary, name, heading })),
    );
    return {
      columns: [...varying, 'Measure', 'Estimate'],
      rows: pairs.map(({ summary: { setting, measures }, name, heading }) => [
        ...varying.map((parameter) => this.text(parameter, setting[parameter])),
        heading,
        measureText(measures[name]),
      ]),
      words: [varying.length],
      commands: pairs.map(({ summary }) => wording.replay(summary, summary.firstSeed)),
    };
  }

  /** Lines over the setting with most values if they stay readable, and otherwise a row for each setting. */
  chart(measure: string, title = this.wording.measures.get(measure) ?? measure): Block[] {
    const shown = this.summaries.filter(
      ({ measures }) => Object.hasOwn(measures, measure) && measures[measure].count > 0,
    );
    const numeric = this.varying.filter((name) => [...this.valuesOf(name)].every((value) => typeof value === 'number'));
    const [across] = numeric.sort((a, b) => this.valuesOf(b).size - this.valuesOf(a).size);
    // A setting that is paired with the x axis adds no series.
    const follows = (name: string): boolean =>
      new Set(this.summaries.map(({ setting }) => JSON.stringify([setting[across], setting[name]]))).size ===
      this.valuesOf(across).size;
    const others = this.varying.filter((name) => across === undefined || !follows(name));
    const asLines =
      across !== undefined && new Set(shown.map((summary) => this.label(summary, others))).size <= MOST_SERIES;
    if (shown.length === 0 || (!asLines && shown.length > MOST_NAMED_ROWS)) return [];

    const points = shown.map((summary): ChartPoint => {
      const { mean, interval } = summary.measures[measure];
      const y = mean as number;
      const label = this.label(summary, others.length > 0 && asLines ? others : this.varying) || 'all runs';
      return asLines
        ? { x: summary.setting[across] as number, series: others.length > 0 ? label : '', y, interval }
        : { x: label, series: '', y, interval };
    });
    const partners = this.varying.filter((name) => name !== across && !others.includes(name));
    const x = {
      label: `${across}${partners.length > 0 ? `, paired with ${partners.join(', ')}` : ''}`,
      percent: this.wording.chances.includes(across),
    };
    const y = {
      label: this.wording.measures.get(measure) ?? measure,
      percent: shown[0].measures[measure].kind === 'rate',
    };
    return [{ chart: { type: 'intervals', title, x, y, points } }];
  }

  failures(): Block[] {
    const total = this.summaries.reduce((count, { failed }) => count + failed, 0);
    if (total === 0) return [];
    const listed = this.summaries
      .flatMap((summary) => summary.failures.map((failure) => ({ summary, ...failure })))
      .slice(0, MOST_FAILURES);
    const table = {
      columns: ['Setting', 'Run', 'Seed', 'Error'],
      rows: listed.map(({ summary, run, seed, error }) => [
        this.label(summary, this.varying) || '–',
        String(run),
        String(seed),
        error,
      ]),
      words: [0, 3],
      commands: listed.map(({ summary, seed }) => this.wording.replay(summary, seed)),
    };
    const note = `${counted(total, 'run')} failed, and the figures leave them out.`;
    return [
      { heading: 'Failed runs' },
      { text: listed.length < total ? `${note} These are the first.` : note },
      { table },
    ];
  }

  /** The summary file: a row for each setting, and each measure with the ends of its interval. */
  csvRows(): CsvRow[] {
    const measures = [...this.wording.measures.keys()];
    const header = [
      ...this.names,
      'runs',
      'failed',
      ...measures.flatMap((name) => [name, `${name}Low`, `${name}High`]),
      'replay',
    ];
    const rows = this.summaries.map((summary) => [
      ...this.names.map((name) => summary.setting[name]),
      summary.runs,
      summary.failed,
      ...measures
        .map((name) => summary.measures[name])
        .flatMap((one) => [one?.mean, one?.interval?.[0], one?.interval?.[1]]),
      this.wording.replay(summary, summary.firstSeed),
    ]);
    return [distinct(header), ...rows];
  }

  private valuesOf(name: string): Set<Value> {
    return new Set(this.summaries.map(({ setting }) => setting[name]));
  }

  private text(name: string, value: Value): string {
    return this.wording.chances.includes(name) ? chanceText(value as number) : String(value) || 'none';
  }

  private label({ setting }: SettingSummary, names: readonly string[]): string {
    return names.map((name) => `${name} ${this.text(name, setting[name])}`).join(', ');
  }
}

export const INTERVALS_NOTE = "Intervals are at 95%: Wilson's for a rate, Student's t for a mean.";
