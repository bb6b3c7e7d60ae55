import { mean, sampleStandardDeviation } from 'simple-statistics';
import { counted, grouped } from '../../input/show.js';
import { COUNTS } from '../../stats/fitting/families.js';
import type { Block, Report, Table } from '../report/report.js';
import { type ArrivalPattern, type PeriodRate, WEEKDAYS } from './arrival-pattern.js';
import { type Fit, type Fitting, passes } from './fit.js';
import { histogram, quantilePlot, rateChart, survivalChart } from './fit-charts.js';

const PLOTTED = 3;
const METHOD: Block = {
  text: 'A lower AIC is better, and within 2 is a tie. The KS distance is the widest gap between the shares of values that the data and the distribution put below a point. p is the chance that data from that distribution would fit as badly. A p of 0.05 or less rules it out; a higher one does not prove it.',
};

const brief = (value: number, digits = 5): number => Number(value.toPrecision(digits));
const choiceOf = (fits: readonly Fit[]): Fit => fits.find(passes) ?? fits[0];

function summaryOf({ observed: { values }, result: { count, censored, unit } }: Fitting): string {
  const range = `from ${brief(values[0])} to ${brief(values[values.length - 1])}`;
  const sentences = [
    censored > 0
      ? `${counted(count, 'value')}, of which ${grouped(censored)} are censored: their true values are greater. The others are ${range}.`
      : `${counted(count, 'value')} ${range}, with mean ${brief(mean(values))} and sd ${brief(sampleStandardDeviation(values))}.`,
    unit && `Times are in ${unit}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

function fitsTable(fits: readonly Fit[]): Table {
  const rows = fits.map((fit) => [
    fit.distribution,
    fit.code.slice(fit.code.lastIndexOf('{') + 2, -3),
    fit.aic.toFixed(1),
    (fit.aic - fits[0].aic).toFixed(1),
    fit.ks.toFixed(4),
    fit.p <= 0.005 ? '≤0.005' : fit.p.toFixed(3),
    passes(fit) ? 'yes' : 'no',
  ]);
  return {
    columns: ['Distribution', 'Parameters', 'AIC', 'Behind by', 'KS distance', 'p', 'Fits'],
    rows,
    words: [0, 1],
  };
}

function arrivalBlocks({ byHour, byWeekday, variesBy }: ArrivalPattern): Block[] {
  const clock = (hour: number): string => `${String(hour).padStart(2, '0')}:00`;
  const table = (heading: string, periods: readonly PeriodRate[], name: (nth: number) => string): Block => {
    const rows = periods.flatMap(({ arrivals, perHour }, nth) =>
      arrivals === 0 || perHour === null ? [] : [[name(nth), grouped(arrivals), String(brief(perHour, 3))]],
    );
    return { table: { columns: [heading, 'Arrivals', 'An hour'], rows, words: [0] } };
  };
  const weekdays = [
    { chart: rateChart(byWeekday, 'weekday', (nth) => WEEKDAYS[nth]) },
    table('Weekday', byWeekday, (nth) => WEEKDAYS[nth]),
  ];
  return [
    ...(variesBy
      ? []
      : [{ text: 'The arrivals do not clearly vary by the hour or by the weekday, so one rate will do.' }]),
    { chart: rateChart(byHour, 'hour of the day', (hour) => hour) },
    table('Hour from', byHour, clock),
    ...(byWeekday.length > 0 ? weekdays : []),
  ];
}

function blocksOf(fitting: Fitting): Block[] {
  const { result, ratesCode } = fitting;
  const { fits, skipped, warnings, arrivals, censored, rounding } = result;
  const choice = choiceOf(fits);
  const plotted = fits.filter((fit, nth) => nth < PLOTTED || fit === choice);
  const label = passes(choice)
    ? `The ${choice.distribution} fits best. To use it in a model:`
    : `None fits. The nearest is the ${choice.distribution}:`;
  const ofCounts = fits.find((fit) => passes(fit) && COUNTS.some((family) => fit.distribution.endsWith(family)));
  const reasons = skipped.map(({ distribution, reason }) => `${distribution} (${reason})`);
  return [
    ...(ratesCode ? warnings.slice(1) : warnings).map((warning) => ({ warning })),
    { text: summaryOf(fitting) },
    ratesCode
      ? { label: 'One rate will not do for these arrivals. Give them a rate for each hour:', command: ratesCode }
      : { label, command: choice.code },
    ...(ofCounts && ofCounts !== choice
      ? [{ label: 'If these are counts, this gives only whole numbers:', command: ofCounts.code }]
      : []),
    ...(arrivals ? arrivalBlocks(arrivals) : []),
    { table: fitsTable(fits) },
    ...(rounding ? [{ text: `The fits allow for the values' rounding to steps of ${brief(rounding, 3)}.` }] : []),
    ...(reasons.length > 0 ? [{ text: `Not fitted: ${reasons.join(', ')}.` }] : []),
    { chart: (censored > 0 ? survivalChart : histogram)(fitting, plotted) },
    ...plotted.map((fit) => ({ chart: quantilePlot(fitting, fit) })),
  ];
}

export function fitReport(fitting: Fitting, file: string): Report {
  return { title: `${fitting.result.column} in ${file}`, blocks: [...blocksOf(fitting), METHOD] };
}

/** A line for each group, and then each group's own report, which the page folds and the terminal leaves out. */
export function groupsReport(
  groups: readonly (readonly [string, Fitting | string])[],
  by: string,
  file: string,
): Report {
  const rows = groups.map(([group, fitting]) => {
    if (typeof fitting === 'string') return [group, '–', '–', `Not fitted: ${fitting}`];
    const choice = choiceOf(fitting.result.fits);
    return [group, grouped(fitting.result.count), passes(choice) ? 'yes' : 'no', fitting.ratesCode ?? choice.code];
  });
  const fitted = groups.flatMap(([group, fitting]) => (typeof fitting === 'string' ? [] : [{ group, fitting }]));
  const [{ column, unit }] = fitted.map(({ fitting }) => fitting.result);
  return {
    title: `${column} in ${file}, by ${by}${unit ? `, in ${unit}` : ''}`,
    blocks: [
      { table: { columns: [by, 'Values', 'Fits', 'The best fit, or else the nearest'], rows, words: [0, 3] } },
      ...fitted.map(({ group, fitting }) => ({ fold: group || '(empty)', blocks: blocksOf(fitting) })),
      { ...METHOD, pageOnly: true },
    ],
  };
}
