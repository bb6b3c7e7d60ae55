import { counted, grouped } from '../../input/show.js';
import { percent } from '../report/figures.js';
import type { Block, ChartPoint, Table } from '../report/report.js';
import type { Family } from './log-figures.js';
import { type Judged, overall } from './verdicts.js';

/** The most figures by hour or weekday that the main table shows, of those that differ. */
const MOST_DIFFERING = 6;

const CHARTS: readonly (readonly [Family, title: string, x: string, y: string])[] = [
  ['arrivals by hour', 'Arrivals by the hour of the day', 'hour', 'arrivals an hour'],
  ['arrivals by weekday', 'Arrivals by weekday', 'day, from 1 for Monday', 'arrivals a day'],
  ['present by hour', 'How many are present, by the hour of the day', 'hour', 'present'],
];

/** A number with about three digits of the figure's own size. */
export function amountText(value: number, size: number, isShare = false): string {
  if (isShare) return percent(value);
  return value.toFixed(Math.max(0, Math.min(12, 2 - Math.floor(Math.log10(Math.abs(size) || 1)))));
}

const textOf = ({ family, observed, simulated }: Judged, value: number): string =>
  amountText(value, Math.max(observed, simulated), family === 'shares');

function gapText(figure: Judged): string {
  const signed = (value: number): string =>
    `${value < 0 ? '−' : '+'}${textOf(figure, Math.abs(value)).replace('%', '')}`;
  const [low, high] = figure.interval.map(signed);
  return `${signed(figure.simulated - figure.observed)}${figure.family === 'shares' ? ' points' : ''} (${low} to ${high})`;
}

function answerOf(figures: readonly Judged[], tolerance: string): string[] {
  const count = (wanted: Judged['verdict']): number => figures.filter(({ verdict }) => verdict === wanted).length;
  const sides = (one: Judged): string =>
    `${one.name}: ${textOf(one, one.simulated)} in the model, and ${textOf(one, one.observed)} in the log`;
  const tally = `Of ${counted(figures.length, 'figure')}: ${grouped(count('agrees'))} agree, ${grouped(count('differs'))} differ, and ${grouped(count('undecided'))} are undecided.`;
  if (overall(figures) === 'differs')
    return [`The model differs from the log. The worst gap is in ${sides(figures[0])}.`, tally];
  if (overall(figures) === 'agrees')
    return [`The model agrees with the log: all ${counted(figures.length, 'figure')} are within ${tolerance}.`];
  const size = ({ simulated, observed, allowed }: Judged): number => Math.abs(simulated - observed) / allowed;
  const [widest] = figures.filter(({ x }) => x === undefined).sort((a, b) => size(b) - size(a));
  return [
    `No figure differs from the log, but the log is too short to show that all are within ${tolerance}.`,
    ...(widest ? [`The widest gap is in ${sides(widest)}.`] : []),
    tally,
  ];
}

function tableOf(figures: readonly Judged[]): Table {
  return {
    columns: ['Figure', 'Log', 'Model', 'Model less log', 'Verdict'],
    rows: figures.map((one) => [
      one.name,
      textOf(one, one.observed),
      textOf(one, one.simulated),
      gapText(one),
      one.verdict,
    ]),
    words: [0, 4],
    strong: (row, column) => column === 4 && figures[row].verdict === 'differs',
  };
}

function chartsOf(figures: readonly Judged[], prefix: string): Block[] {
  return CHARTS.flatMap(([family, title, x, y]): Block[] => {
    const own = figures.filter((one) => one.family === family && one.name.startsWith(prefix));
    const points = own.flatMap((one): ChartPoint[] => [
      { x: one.x as number, series: 'model', y: one.simulated, interval: null, range: one.range },
      { x: one.x as number, series: 'log', y: one.observed, interval: null },
    ]);
    const note = "The band is where 9 of the model's imitations of the log in 10 lie.";
    return own.length < 2
      ? []
      : [
          {
            chart: {
              type: 'intervals',
              title: prefix + title,
              note,
              x: { label: x },
              y: { label: y, least: 0 },
              points,
            },
          },
        ];
  });
}

/** `tables` names the observed tables, and `notes` says what was compared. */
export function validationBlocks(
  figures: readonly Judged[],
  tolerance: number,
  tables: readonly string[],
  notes: readonly string[],
): Block[] {
  const within = `${Number((100 * tolerance).toPrecision(6))}%`;
  const byPeriod = figures.filter(({ x }) => x !== undefined);
  const singled = byPeriod.filter(({ verdict }) => verdict === 'differs').slice(0, MOST_DIFFERING);
  return [
    { answer: answerOf(figures, within) },
    { table: tableOf(figures.filter((one) => one.x === undefined || singled.includes(one))) },
    ...(tables.length > 1 ? tables.map((table) => `${table}: `) : ['']).flatMap((prefix) => chartsOf(figures, prefix)),
    ...(byPeriod.length > 0 ? [{ table: tableOf(byPeriod), details: 'The figures by hour and by weekday' }] : []),
    { text: notes.join(' ') },
    {
      text: `A figure differs if its gap is real and beyond ${within}, and agrees if its whole interval is within ${within}. The intervals allow for the chance in the log as well as in the runs, and hold together at 95%.`,
    },
  ];
}
