import { extent } from 'simple-statistics';
import { chanceText } from '../../input/parse-chance.js';
import { counted, grouped } from '../../input/show.js';
import { type Value, valueText } from '../../model/parameters.js';
import { type CsvRow, distinct } from '../csv.js';
import { DEADLOCK } from '../plan.js';
import { countOf, type ErrorKind, isShare, measureOf, type Summary } from '../summary.js';
import { steadyNote, weightingNote } from './figure-notes.js';
import { meanText, measureText, percent, RANGE_HEADING, RANGE_NOTE, rangeText, successText } from './figures.js';
import { byMeasure } from './measure-groups.js';
import type { Axis, Block, Table } from './report.js';
import { SweepCharts } from './sweep-charts.js';
import { sweepWarnings } from './sweep-warnings.js';

/** Up to `MOST_COLUMNS` measures are a table's columns. With more measures, up to `MOST_ABREAST` settings are. */
const MOST_COLUMNS = 4;
const MOST_ABREAST = 6;
const MOST_ERRORS = 50;
const MISHAPS = [
  ['failed', 'Failed'],
  ['deadlocked', 'Deadlocked'],
] as const;

/** How a model's settings and measures are worded. */
export interface Wording {
  /** The measures to show, by name, with their headings. */
  readonly measures: ReadonlyMap<string, string>;
  /** What to call a parameter. The default is its name. */
  title?(name: string): string;
  /** The setting that the charts mark, and the limits that they draw on a measure. */
  readonly winner?: Summary | undefined;
  limits?(measure: string): Axis['limits'];
  /** Warnings about the model's labels. */
  readonly warnings?: readonly string[];
  /** The parameters that are probabilities, and are shown as percentages. */
  readonly chances: readonly string[];
  /** The rates that are also given as counts. */
  readonly counted?: readonly string[];
  /** What to call each setting, in place of its values. */
  readonly names?: readonly string[] | undefined;
  /** Whether to leave a fixed parameter out of the description of the settings. */
  unsaid?(name: string, value: Value): boolean;
  replay(summary: Summary, seed: number): string;
}

/** The standard tables and charts of a sweep over any model. */
export class SweepView {
  private readonly names: readonly string[];
  private readonly varying: readonly string[];
  private layout: SweepCharts | undefined;
  /** The kinds of mishap (failure or deadlock) that happened in some run. */
  private readonly mishaps: readonly (typeof MISHAPS)[number][];

  constructor(
    private readonly summaries: readonly Summary[],
    private readonly wording: Wording,
  ) {
    this.names = Object.keys(summaries[0].setting);
    this.varying = this.names.filter((name) => this.valuesOf(name).size > 1);
    this.mishaps = MISHAPS.filter(([name]) => summaries.some((summary) => summary[name] > 0));
  }

  get measures(): string[] {
    return [...this.wording.measures.keys()];
  }

  readonly heading = (measure: string): string => this.wording.measures.get(measure) ?? measure;
  private readonly title = (parameter: string): string => this.wording.title?.(parameter) ?? parameter;

  /** The same settings, with fewer measures. */
  only(measures: readonly string[]): SweepView {
    return new SweepView(this.summaries, {
      ...this.wording,
      measures: new Map(measures.map((name) => [name, this.heading(name)])),
    });
  }

  /** A setting's name, made from the values that set it apart. Empty if there is only one setting. */
  name(summary: Summary): string {
    return this.wording.names?.[this.summaries.indexOf(summary)] ?? this.label(summary, this.varying);
  }

  /** The values that all the settings share, as the end of a sentence. */
  fixed(): string {
    const [first] = this.summaries;
    const said = this.names.filter(
      (name) => !this.varying.includes(name) && !this.wording.unsaid?.(name, first.setting[name]),
    );
    return said.length > 0 ? `, with ${this.label(first, said)}` : '';
  }

  /** What all the settings share, as a sentence. */
  common(): string {
    const [fewest, most] = extent(this.summaries.map(({ runs }) => runs));
    return `${counted(this.summaries.length, 'setting')} of ${fewest < most ? `${grouped(fewest)} to ` : ''}${counted(most, 'run')}${this.fixed()}.`;
  }

  /** Whether the table is too long to take in, so that the charts and sentences should come first. */
  get isLarge(): boolean {
    return this.summaries.length > 2 * MOST_ABREAST && this.measures.length <= 3 * MOST_COLUMNS;
  }

  /** For a large sweep: where each of the first measures is least and greatest. */
  ranges(): string[] {
    return this.measures.slice(0, this.isLarge ? MOST_COLUMNS : 0).flatMap((measure) => {
      const mean = (summary: Summary): number => measureOf(summary, measure)?.mean ?? Number.NaN;
      const sorted = this.summaries.filter((one) => !Number.isNaN(mean(one))).sort((a, b) => mean(a) - mean(b));
      const [least, most] = [sorted[0], sorted[sorted.length - 1]];
      if (sorted.length === 0 || mean(least) === mean(most)) return [];
      const end = (summary: Summary): string => {
        const ties = sorted.filter((other) => mean(other) === mean(summary)).length;
        if (ties > 1)
          return `${isShare(measureOf(summary, measure)) ? percent(mean(summary)) : meanText(mean(summary), null)} in ${grouped(ties)} settings`;
        return `${this.figure(summary, measure)} with ${this.name(summary)}`;
      };
      return [`${this.heading(measure)} runs from ${end(least)} to ${end(most)}.`];
    });
  }

  /** A row for each setting. */
  table(): Table {
    const { summaries, varying, wording } = this;
    const lines = this.lines();
    return {
      columns: [...varying.map(this.title), ...lines.map(({ heading }) => heading)],
      rows: summaries.map((summary) => [...this.values(summary), ...lines.map(({ cell }) => cell(summary))]),
      words: [],
      commands: summaries.map((summary) => wording.replay(summary, summary.firstSeed)),
      sortable: summaries.length > 2,
    };
  }

  /** Every figure, laid out so that those to compare are neighbours. */
  figures(): Block[] {
    const { summaries, varying, measures } = this;
    const lines = this.lines();
    if (measures.length === 0) return [];
    if (summaries.length > 1 && measures.length <= MOST_COLUMNS) return [{ table: this.table() }];
    if (summaries.length <= MOST_ABREAST) {
      const columns = ['Measure', ...summaries.map((summary) => this.name(summary) || 'Estimate')];
      const table = { columns, rows: lines.map(({ heading, cell }) => [heading, ...summaries.map(cell)]), words: [0] };
      const commands =
        summaries.length > 1 ? [{ fold: 'Replay commands', blocks: [{ table: this.only([]).table() }] }] : [];
      return [{ table }, ...commands];
    }
    const inTerminal = (): Table => ({
      columns: ['Measure', ...varying.map(this.title), 'Estimate'],
      rows: lines.flatMap(({ heading, cell }) => summaries.map((one) => [heading, ...this.values(one), cell(one)])),
      words: [0],
    });
    return [{ table: this.table(), inTerminal }];
  }

  /** The figures, with the range of each: beside it if there is one setting, and otherwise in a table of its own. */
  figuresWithRanges(): Block[] {
    const { summaries, varying } = this;
    const range = (one: Summary, name: string): string => rangeText(measureOf(one, name));
    const ranged = this.measures.filter((name) => summaries.some((one) => range(one, name)));
    const figures = this.figures();
    if (ranged.length === 0) return figures;
    if (summaries.length === 1) {
      const [{ table }] = figures as { table: Table }[];
      const rows = table.rows.map((row, nth) => [
        ...row,
        nth < this.measures.length ? range(summaries[0], this.measures[nth]) : '',
      ]);
      return [{ table: { ...table, columns: [...table.columns, RANGE_HEADING], rows } }, { text: RANGE_NOTE }];
    }
    const table =
      ranged.length > MOST_COLUMNS && summaries.length <= MOST_ABREAST
        ? {
            columns: ['Measure', ...summaries.map((one) => this.name(one))],
            rows: ranged.map((name) => [this.heading(name), ...summaries.map((one) => range(one, name))]),
            words: [0],
          }
        : {
            columns: [...varying.map(this.title), ...ranged.map(this.heading)],
            rows: summaries.map((one) => [...this.values(one), ...ranged.map((name) => range(one, name))]),
            words: [],
          };
    if (summaries.length > MOST_ABREAST) return [...figures, { table, details: `What ${RANGE_HEADING}` }];
    return [
      ...figures,
      { text: `Those are averages. What may happen on one occasion varies more, and ${RANGE_HEADING}:` },
      { table },
    ];
  }

  /** Notes on how the figures are averaged, and on the figures that never varied. */
  notes(): Block[] {
    const { summaries, measures } = this;
    return [...weightingNote(summaries, measures, this.heading), ...steadyNote(summaries, measures)].map((text) => ({
      text,
    }));
  }

  warnings(): string[] {
    return [...sweepWarnings(this.summaries, (summary) => this.name(summary)), ...(this.wording.warnings ?? [])];
  }

  /** A command for the deadlock that the warning names, which is best understood by watching it. */
  deadlock(): Block[] {
    const summary = this.summaries.reduce((worst, one) => (one.deadlocked > worst.deadlocked ? one : worst));
    const seed = summary.remarks.get(DEADLOCK)?.seed;
    if (seed === undefined) return [];
    return [{ label: 'To replay a deadlock:', command: this.wording.replay(summary, seed) }];
  }

  chart(measure: string, title = this.heading(measure)): Block[] {
    this.layout ??= new SweepCharts(this.summaries, this.varying, {
      text: (name, value) => this.text(name, value),
      label: (summary, names) => this.label(summary, names),
      title: this.title,
      chances: this.wording.chances,
      winner: this.wording.winner,
    });
    const heading = this.heading(measure);
    return this.layout.of(measure, title, heading === title ? '' : heading, this.wording.limits?.(measure));
  }

  /** A chart for every measure, except one that has the same value in all runs of all settings. */
  charts(): Block[] {
    const { summaries, measures } = this;
    const varies = (measure: string): boolean =>
      new Set(summaries.flatMap((one) => [measureOf(one, measure)?.min, measureOf(one, measure)?.max])).size > 1;
    return byMeasure(measures, (measure) =>
      measures.length <= MOST_COLUMNS || varies(measure) ? this.chart(measure) : [],
    );
  }

  /** Each kind of error once, the commonest first. */
  failures(): Block[] {
    const total = this.summaries.reduce((count, { failed }) => count + failed, 0);
    if (total === 0) return [];
    const kinds = new Map<string, { first: ErrorKind; count: number; settings: Summary[] }>();
    for (const summary of this.summaries) {
      for (const [key, first] of summary.errors) {
        const kind = kinds.get(key) ?? { first, count: 0, settings: [] };
        kinds.set(key, kind);
        kind.count += first.count;
        kind.settings.push(summary);
      }
    }
    const listed = [...kinds.values()].sort((a, b) => b.count - a.count).slice(0, MOST_ERRORS);
    const table = {
      columns: ['Runs', 'Settings', 'First seed', 'Error'],
      rows: listed.map(({ first, count, settings }) => {
        const names = settings.slice(0, 2).map((summary) => this.name(summary) || '–');
        const more = settings.length > names.length ? [`${grouped(settings.length - names.length)} more`] : [];
        return [grouped(count), [...names, ...more].join('; '), String(first.seed), first.error];
      }),
      words: [1, 3],
      commands: listed.map(({ first, settings }) => this.wording.replay(settings[0], first.seed)),
    };
    const unlisted = total - listed.reduce((sum, { count }) => sum + count, 0);
    const rest = unlisted > 0 ? ` ${counted(unlisted, 'run')} had yet other errors, which runs.csv gives.` : '';
    return [
      { heading: 'Failed runs' },
      {
        text: `${counted(total, 'run')} failed, and the figures leave them out. Errors that differ only in their numbers are listed once.${rest}`,
      },
      { table },
    ];
  }

  /** The summary file: a row for each setting, and each measure with the ends of its interval. */
  csvRows(): CsvRow[] {
    const measures = [...this.wording.measures.keys()];
    const sparse = measures.filter((name) => this.summaries.some((summary) => countOf(summary, name) < summary.runs));
    const pooled = measures.filter((name) =>
      this.summaries.some((one) => (measureOf(one, name)?.over ?? 'runs') !== 'runs'),
    );
    const deadlocks = this.summaries.some(({ deadlocked }) => deadlocked > 0);
    const header = [
      ...this.names,
      'runs',
      'failed',
      ...measures.flatMap((name) => [name, `${name}Low`, `${name}High`]),
      ...sparse.map((name) => `${name}Count`),
      ...pooled.map((name) => `${name}Over`),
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
      ...pooled.map((name) => measureOf(summary, name)?.over),
      ...(deadlocks ? [summary.deadlocked] : []),
      this.wording.replay(summary, summary.firstSeed),
    ]);
    return [distinct(header), ...rows];
  }

  /** The entries that the table has for each setting: a heading, and a function for the cell's text. */
  private lines(): { heading: string; cell(summary: Summary): string }[] {
    const { summaries, wording, mishaps } = this;
    const counts = summaries.some(({ runs }) => runs !== summaries[0].runs) ? ([['runs', 'Runs']] as const) : [];
    return [
      ...[...wording.measures].map(([name, heading]) => ({ heading, cell: (one: Summary) => this.figure(one, name) })),
      ...[...counts, ...mishaps].map(([name, heading]) => ({ heading, cell: (one: Summary) => grouped(one[name]) })),
    ];
  }

  private values({ setting }: Summary): string[] {
    return this.varying.map((name) => this.text(name, setting[name]));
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
    return names.map((name) => `${this.title(name)} ${this.text(name, setting[name])}`).join(', ');
  }
}

export const INTERVALS_NOTE = "Intervals are at 95%: Wilson's for a rate, Student's t for a mean.";

/** A note that a sweep's settings had common seeds, or else the `advice` on how to get them. */
export function seedsNote(summaries: readonly Summary[], common: boolean | undefined, advice: string): Block[] {
  if (summaries.length < 2) return [];
  return [{ text: common ? 'The settings had common seeds, so their figures are not independent.' : advice }];
}
