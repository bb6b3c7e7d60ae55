import { clip, counted, grouped } from '../../input/show.js';
import { excludesZero } from '../../stats/intervals.js';
import { type CsvRow, distinct } from '../csv.js';
import {
  differenceText,
  isPoint,
  measureText,
  percent,
  pointText,
  RANGE_HEADING,
  rangeText,
  sameInAll,
  unseenText,
} from '../report/figures.js';
import { byMeasure } from '../report/measure-groups.js';
import type { Block, Chart, Table } from '../report/report.js';
import type { SweepView } from '../report/sweep-view.js';
import { isShare, measureOf } from '../summary.js';
import type { Compared } from './comparison.js';
import type { Difference } from './pairs.js';

/** How many scenarios stand beside the baseline in one table. */
const ABREAST = 3;
const MOST_SENTENCES = 8;
const MOST_NAMED = 4;

export const JOINT_NOTE =
  'The intervals of the differences are widened, so that the chance of calling any of them real by luck is at most 5%.';

type Label = (measure: string) => string;

const differenceOf = ({ differences }: Compared, measure: string): Difference => differences?.[measure] as Difference;
const isRate = (column: Compared, measure: string): boolean => isShare(measureOf(column, measure));

function sizeText(column: Compared, measure: string): string {
  const { mean, interval, pairs } = differenceOf(column, measure);
  const isQuantile = measureOf(column, measure)?.over === 'observations' && !measure.endsWith('mean');
  const alike = isQuantile ? pointText(mean as number) : sameInAll(pairs, 'pair');
  return differenceText(mean as number, interval, isRate(column, measure), alike);
}

/** Sentences on the real (statistically significant) differences, with each measure's greatest first. */
function findings(base: Compared, others: readonly Compared[], measures: readonly string[], label: Label): string[] {
  const sentences = measures.flatMap((measure) => {
    const size = (column: Compared): number => differenceOf(column, measure).mean as number;
    const real = others
      .filter((column) => differenceOf(column, measure).real)
      .sort((a, b) => Math.abs(size(b)) - Math.abs(size(a)));
    const clause = (word: string, some: readonly Compared[]): string[] => {
      const named = some
        .slice(0, MOST_NAMED)
        .map((column) => `${column.name} (${sizeText(column, measure).replace(/ \((.*)\)/, ', $1')})`);
      const rest = some.length > named.length ? [`${some.length - named.length} more`] : [];
      return some.length > 0 ? [`${word} with ${[...named, ...rest].join(' and ')}`] : [];
    };
    const clauses = [
      ...clause(
        'lower',
        real.filter((one) => size(one) < 0),
      ),
      ...clause(
        'higher',
        real.filter((one) => size(one) > 0),
      ),
    ];
    return real.length > 0 ? [`${label(measure)} is ${clauses.join(', and ')}.`] : [];
  });
  if (sentences.length === 0) {
    const intervals = others.flatMap((column) => measures.map((measure) => differenceOf(column, measure).interval));
    const judged = intervals.some(Boolean) && !intervals.some((one) => one && excludesZero(one));
    return [
      judged
        ? `No difference from ${base.name} can be told from noise. The intervals show how great one could still be.`
        : 'There are too few pairs of runs to compare.',
    ];
  }
  const quiet = measures.filter((measure) => others.every((column) => !differenceOf(column, measure).real));
  return [
    `Against ${base.name}, these differences are real:`,
    ...sentences.slice(0, MOST_SENTENCES),
    ...(sentences.length > MOST_SENTENCES
      ? [`The table has those of ${counted(sentences.length - MOST_SENTENCES, 'more measure')}.`]
      : []),
    ...(quiet.length > 0
      ? [
          `No difference is shown in ${quiet.length > MOST_NAMED ? `the other ${quiet.length} measures` : clip(quiet.map(label).join(', '), 200)}.`,
        ]
      : []),
  ];
}

/** A caution for real differences that were the same in every pair of runs, and so look more certain than they are. */
function steadyCaution(others: readonly Compared[], measures: readonly string[], label: Label): string[] {
  const isSteady = (column: Compared, name: string): boolean =>
    differenceOf(column, name).real && isPoint(differenceOf(column, name).interval);
  const steady = measures.filter((name) => others.some((column) => isSteady(column, name)));
  if (steady.length === 0) return [];
  const names = clip(steady.map(label).join(', '), 200);
  return [`The difference in ${names} never varied, but ${unseenText(others[0].runs)}.`];
}

/** What a comparison shows, in sentences. */
export function comparisonAnswer(columns: readonly Compared[], measures: readonly string[], label: Label): string[] {
  const base = columns.find(({ differences }) => differences === null) as Compared;
  const others = columns.filter((column) => column !== base);
  return [...findings(base, others, measures, label), ...steadyCaution(others, measures, label)];
}

/** The text of a table cell: a difference from the baseline, and whether it is real or noise. */
export function differenceCell(column: Compared, measure: string): string {
  const { mean, interval, real, pairs } = differenceOf(column, measure);
  if (mean === null) return 'no pairs';
  const count = pairs < column.runs ? ` [${grouped(pairs)} of ${grouped(column.runs)} pairs]` : '';
  if (interval?.[0] === 0 && interval[1] === 0) return `the same${count}`;
  const verdict = interval && (real ? ' real' : excludesZero(interval) ? ' too few runs' : ' noise');
  return `${sizeText(column, measure)}${verdict ?? ''}${count}`;
}

/** How often a scenario's own run was above and below the baseline's. Empty if they never differed. */
export function oftenText(column: Compared, measure: string): string {
  const { higher, lower } = differenceOf(column, measure);
  if (!higher && !lower) return '';
  const share = (part: number | null): string =>
    percent(part ?? 0, part && Math.abs(part - 0.5) > 0.495 && part < 1 ? 2 : 0);
  return `higher in ${share(higher)}, lower in ${share(lower)}`;
}

function tableOf(base: Compared, others: readonly Compared[], { measures, heading }: SweepView): Table {
  const all = [base, ...others];
  const mishaps = (['failed', 'deadlocked'] as const).filter((kind) => all.some((column) => column[kind] > 0));
  const rows = measures.flatMap((measure) =>
    [
      [heading(measure), ...all.map((column) => measureText(measureOf(column, measure), column.runs))],
      ['  difference', '', ...others.map((column) => differenceCell(column, measure))],
      ['  run by run', '', ...others.map((column) => oftenText(column, measure))],
      [`  ${RANGE_HEADING}`, ...all.map((column) => rangeText(measureOf(column, measure)))],
    ].flatMap((cells, nth) => (cells.slice(1).some(Boolean) ? [{ cells, measure, isDifference: nth === 1 }] : [])),
  );
  return {
    columns: ['Measure', `${base.name} (baseline)`, ...others.map(({ name }) => name)],
    rows: [
      ...rows.map(({ cells }) => cells),
      ...mishaps.map((kind) => [`Runs ${kind}`, ...all.map((column) => grouped(column[kind]))]),
    ],
    words: [0],
    strong: (row, column) =>
      rows[row]?.isDifference && column > 1 && differenceOf(all[column - 1], rows[row].measure).real,
  };
}

function chartOf(base: Compared, others: readonly Compared[], measure: string, title: string): Chart[] {
  const points = others.map((column) => {
    const { mean, interval, pairs } = differenceOf(column, measure);
    return { x: column.name, series: '', y: mean ?? Number.NaN, interval, doubtful: pairs < column.runs };
  });
  if (points.every(({ y, interval }) => !y && !interval?.[0])) return [];
  const y = { label: `difference from ${clip(base.name, 36)}`, percent: isRate(base, measure), mark: 0 };
  return [{ type: 'intervals', title, x: { label: '' }, y, points }];
}

/** For each measure, a chart of the differences from the baseline. */
export function comparisonCharts(columns: readonly Compared[], measures: readonly string[], label: Label): Block[] {
  const base = columns.find(({ differences }) => differences === null) as Compared;
  const others = columns.filter((column) => column !== base);
  return byMeasure(measures, (measure) => chartOf(base, others, measure, label(measure)).map((chart) => ({ chart })));
}

export function comparisonBlocks(
  columns: readonly Compared[],
  view: SweepView,
  seed: number,
  verdict?: string,
): Block[] {
  const { measures } = view;
  const base = columns.find(({ differences }) => differences === null) as Compared;
  const others = columns.filter((column) => column !== base);
  const tables = Array.from({ length: Math.ceil(others.length / ABREAST) }, (_, nth) => ({
    table: tableOf(base, others.slice(nth * ABREAST, (nth + 1) * ABREAST), view),
  }));
  const allowance = others.length * measures.length > 1 ? ` ${JOINT_NOTE}` : '';
  return [
    { answer: [...comparisonAnswer(columns, measures, view.heading), ...(verdict ? [verdict] : [])] },
    ...tables,
    {
      text: `${counted(columns.length, 'scenario')} of ${counted(base.runs, 'run')}, on common seeds${view.fixed()}. Seed ${seed}. Intervals are at 95%, and a difference is taken run by run.${allowance}`,
    },
    ...view.notes(),
    ...comparisonCharts(columns, measures, view.heading),
  ];
}

/** The rows of the summary file: a sweep's columns, with the scenario's name before and its differences after. */
export function comparisonRows(columns: readonly Compared[], view: SweepView, taskOf: readonly number[]): CsvRow[] {
  const [header, ...rows] = view.csvRows();
  const added = view.measures.flatMap((name) =>
    ['', 'Low', 'High', 'Real', 'Pairs'].map((end) => `${name}Difference${end}`),
  );
  const names = distinct([...(header as string[]), 'scenario', ...added]);
  return [
    [names[header.length], ...names.toSpliced(header.length, 1)],
    ...columns.map(({ name, differences }, column) => [
      name,
      ...rows[taskOf[column]],
      ...view.measures.flatMap((measure) => {
        const one = differences?.[measure];
        return [one?.mean, one?.interval?.[0], one?.interval?.[1], one?.real, one?.pairs];
      }),
    ]),
  ];
}
