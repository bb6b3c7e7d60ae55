import { chanceText } from '../../input/parse-chance.js';
import { counted, grouped } from '../../input/show.js';
import type { Value } from '../../model/parameters.js';
import { valueText } from '../../model/parameters.js';
import { type CsvRow, distinct } from '../csv.js';
import { DEADLOCK } from '../plan.js';
import type { Summary } from '../summary.js';
import { countOf, measureOf } from '../summary.js';
import { measureText, successText } from './figures.js';
import type { Block, ChartPoint, Table } from './report.js';
import { sweepWarnings } from './sweep-warnings.js';

const MOST_SERIES = 10;
const MOST_NAMED_ROWS = 120;
const MOST_FAILURES = 20;
const MISHAPS = [
  ['failed', 'Failed'],
  ['deadlocked', 'Deadlocked'],
] as const;

/** How a model's settings and measures are worded. */
export interface Wording {
  /** The measures to show, by name, with their headings. */
  readonly measures: ReadonlyMap<string, string>;
  /** The settings that are shown as percentages. */
  readonly chances: readonly string[];
  /** The rates that are also given as counts. */
  readonly counted?: readonly string[];
  /** Whether a setting that does not vary goes without saying. */
  unsaid?(name: string, value: Value): boolean;
  replay(summary: Summary, seed: number): string;
}

/** The standard tables and charts of a sweep over any model. */
export class SweepView {
  private readonly names: readonly string[];
  private readonly varying: readonly string[];
  /** The kinds that happened. */
  private readonly mishaps: readonly (typeof MISHAPS)[number][];

  constructor(
    private readonly summaries: readonly Summary[],
    private readonly wording: Wording,
  ) {
    this.names = Object.keys(summaries[0].setting);
    this.varying = this.names.filter((name) => this.valuesOf(name).size > 1);
    this.mishaps = MISHAPS.filter(([name]) => summaries.some((summary) => summary[name] > 0));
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
    const { summaries, varying, wording, mishaps } = this;
    return {
      columns: [...varying, ...wording.measures.values(), ...mishaps.map(([, heading]) => heading)],
      rows: summaries.map((summary) => [
        ...varying.map((name) => this.text(name, summary.setting[name])),
        ...[...wording.measures.keys()].map((name) => this.figure(summary, name)),
        ...mishaps.map(([name]) => grouped(summary[name])),
      ]),
      words: [],
      commands: summaries.map((summary) => wording.replay(summary, summary.firstSeed)),
    };
  }

  /** A row for each measure, which reads better when there are many. */
  tallTable(): Table {
    const { summaries, varying, wording, mishaps } = this;
    const lines = summaries.flatMap((summary) => [
      ...[...wording.measures].map(([name, heading]) => ({ summary, cells: [heading, this.figure(summary, name)] })),
      ...mishaps.map(([name, heading]) => ({ summary, cells: [`${heading} runs`, grouped(summary[name])] })),
    ]);
    return {
      columns: [...varying, 'Measure', 'Estimate'],
      rows: lines.map(({ summary, cells }) => [
        ...varying.map((name) => this.text(name, summary.setting[name])),
        ...cells,
      ]),
      words: [varying.length],
      commands: lines.map(({ summary }) => wording.replay(summary, summary.firstSeed)),
    };
  }

  warnings(): string[] {
    return sweepWarnings(this.summaries, (summary) => this.label(summary, this.varying));
  }

  /** A command for the deadlock that the warning names, which is best understood by watching it. */
  deadlock(): Block[] {
    const summary = this.summaries.reduce((worst, one) => (one.deadlocked > worst.deadlocked ? one : worst));
    const seed = summary.remarks.get(DEADLOCK)?.seed;
    if (seed === undefined) return [];
    return [{ label: 'To replay a deadlock:', command: this.wording.replay(summary, seed) }];
  }

  /** Lines over the setting with most values if they stay readable, and otherwise a row for each setting. */
  chart(measure: string, title = this.wording.measures.get(measure) ?? measure): Block[] {
    const shown = this.summaries.filter((summary) => countOf(summary, measure) > 0);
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
      const { mean, interval, count } = summary.measures[measure];
      const figure = { y: mean as number, interval, doubtful: count < summary.runs || summary.deadlocked > 0 };
      const label = this.label(summary, others.length > 0 && asLines ? others : this.varying) || 'all runs';
      return asLines
        ? { x: summary.setting[across] as number, series: others.length > 0 ? label : '', ...figure }
        : { x: label, series: '', ...figure };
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
    const sparse = measures.filter((name) => this.summaries.some((summary) => countOf(summary, name) < summary.runs));
    const deadlocks = this.summaries.some(({ deadlocked }) => deadlocked > 0);
    const header = [
      ...this.names,
      'runs',
      'failed',
      ...measures.flatMap((name) => [name, `${name}Low`, `${name}High`]),
      ...sparse.map((name) => `${name}Count`),
      ...(deadlocks ? ['deadlocked'] : []),
      'replay',
    ];
    const rows = this.summaries.map((summary) => [
      ...this.names.map((name) => summary.setting[name]),
      summary.runs,
      summary.failed,
      ...measures
        .map((name) => measureOf(summary, name))
        .flatMap((one) => [one?.mean, one?.interval?.[0], one?.interval?.[1]]),
      ...sparse.map((name) => countOf(summary, name)),
      ...(deadlocks ? [summary.deadlocked] : []),
      this.wording.replay(summary, summary.firstSeed),
    ]);
    return [distinct(header), ...rows];
  }

  private figure(summary: Summary, name: string): string {
    const measure = measureOf(summary, name);
    return this.wording.counted?.includes(name) ? successText(measure) : measureText(measure, summary.runs);
  }

  private valuesOf(name: string): Set<Value> {
    return new Set(
      this.summaries.map(({ setting: { [name]: value } }) =>
        typeof value === 'object' ? JSON.stringify(value) : value,
      ),
    );
  }

  private text(name: string, value: Value): string {
    return this.wording.chances.includes(name) ? chanceText(value as number) : valueText(value) || 'none';
  }

  private label({ setting }: Summary, names: readonly string[]): string {
    return names.map((name) => `${name} ${this.text(name, setting[name])}`).join(', ');
  }
}

export const INTERVALS_NOTE = "Intervals are at 95%: Wilson's for a rate, Student's t for a mean.";
