import { mean, sampleStandardDeviation } from 'simple-statistics';
import { WEEKDAYS } from '../../calendar/weekdays.js';
import { counted, grouped } from '../../input/show.js';
import { COUNTS } from '../../stats/fitting/families.js';
import type { Block, Report, Table } from '../report/report.js';
import type { ArrivalPattern, PeriodRate } from './arrival-pattern.js';
import { type Fit, type Fitting, passes, type WorkingTime } from './fit.js';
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
  const hours = [{ chart: rateChart(byHour, 'hour of the day', (hour) => hour) }, table('Hour from', byHour, clock)];
  const weekdays = [
    { chart: rateChart(byWeekday, 'weekday', (nth) => WEEKDAYS[nth]) },
    table('Weekday', byWeekday, (nth) => WEEKDAYS[nth]),
  ];
  return [
    ...(variesBy
      ? []
      : [{ text: 'The arrivals do not clearly vary by the hour or by the weekday, so one rate will do.' }]),
    ...(byHour.length > 0 ? hours : []),
    ...(byWeekday.length > 0 ? weekdays : []),
  ];
}

/** Advice on both ways to interpret durations that run through closed hours: as working time, and as elapsed time. */
function readingBlocks({ hours, open, spanning, mean, elapsedMean, code, elapsedCode }: WorkingTime): Block[] {
  return [
    {
      text: `Nothing in the log happens outside ${hours}, but ${counted(spanning, 'duration passes', 'durations pass')} through such hours. That can be read in two ways.`,
    },
    {
      label: `Work that pauses while nobody is there, such as a task at a desk, has a mean of ${brief(mean)} in working time. Draw that, and let it pause in the model, with open.addWorkingTime or with a resource that has overrun: 'interrupt':`,
      command: `const open = ${open}; ${code}`,
    },
    {
      label: `A stay that goes on through closed hours, such as one in a bed, has a mean of ${brief(elapsedMean)}. The fits below are for this reading:`,
      command: elapsedCode,
    },
  ];
}

/** The line or lines to paste into a model. */
function adviceBlocks({ result: { fits, arrivals, workingTime }, ratesCode, habits }: Fitting): Block[] {
  if (workingTime) return readingBlocks(workingTime);
  if (ratesCode && habits)
    return [{ label: `One rate will not do, since ${habits}. Draw arrivals like the log's:`, command: ratesCode }];
  if (ratesCode) {
    const label = arrivals?.byHour.length
      ? 'One rate will not do for these arrivals. Give them a rate for each hour:'
      : 'These dates have no times. Give the arrivals a rate for each day:';
    return [{ label, command: ratesCode }];
  }
  const choice = choiceOf(fits);
  const label = passes(choice)
    ? `The ${choice.distribution} fits best. To use it in a model:`
    : `None fits. The nearest is the ${choice.distribution}:`;
  const ofCounts = fits.find((fit) => passes(fit) && COUNTS.some((family) => fit.distribution.endsWith(family)));
  return [
    { label, command: choice.code },
    ...(ofCounts && ofCounts !== choice
      ? [{ label: 'If these are counts, this gives only whole numbers:', command: ofCounts.code }]
      : []),
  ];
}

function fitBlocks(fitting: Fitting): Block[] {
  const { fits, skipped, censored, rounding } = fitting.result;
  const plotted = fits.filter((fit, nth) => nth < PLOTTED || fit === choiceOf(fits));
  const reasons = skipped.map(({ distribution, reason }) => `${distribution} (${reason})`);
  return [
    { table: fitsTable(fits) },
    ...(rounding ? [{ text: `The fits allow for the values' rounding to steps of ${brief(rounding, 3)}.` }] : []),
    ...(reasons.length > 0 ? [{ text: `Not fitted: ${reasons.join(', ')}.` }] : []),
    { chart: (censored > 0 ? survivalChart : histogram)(fitting, plotted) },
    ...plotted.map((fit) => ({ chart: quantilePlot(fitting, fit) })),
  ];
}

function blocksOf(fitting: Fitting): Block[] {
  const { fits, warnings, arrivals, workingTime } = fitting.result;
  return [
    // With rates or working time, the first warning repeats the advice below, so it is dropped.
    ...(fitting.ratesCode || workingTime ? warnings.slice(1) : warnings).map((warning) => ({ warning })),
    { text: summaryOf(fitting) },
    ...adviceBlocks(fitting),
    ...(arrivals ? arrivalBlocks(arrivals) : []),
    ...(fits.length > 0 ? fitBlocks(fitting) : [{ text: 'The values are too much alike to fit a distribution to.' }]),
  ];
}

/**
 * A group's rows in the table of all groups: its name, its number of values, whether a distribution fits, and the line
 * to paste.
 */
function groupRows(group: string, { result: { fits, count, workingTime }, ratesCode }: Fitting): string[][] {
  const row = (name: string, own: readonly Fit[], code: string): string[] => [
    name,
    grouped(count),
    own.some(passes) ? 'yes' : 'no',
    code,
  ];
  if (workingTime === undefined) return [row(group, fits, ratesCode ?? choiceOf(fits).code)];
  return [
    row(`${group}, as work that pauses`, workingTime.fits, workingTime.code),
    row(`${group}, as a stay`, fits, workingTime.elapsedCode),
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
  const rows = groups.flatMap(([group, fitting]) =>
    typeof fitting === 'string' ? [[group, '–', '–', `Not fitted: ${fitting}`]] : groupRows(group, fitting),
  );
  const fitted = groups.flatMap(([group, fitting]) => (typeof fitting === 'string' ? [] : [{ group, fitting }]));
  const [{ column, unit }] = fitted.map(({ fitting }) => fitting.result);
  const hours = fitted.find(({ fitting }) => fitting.result.workingTime)?.fitting.result.workingTime;
  const label = `Nothing in the log happens outside ${hours?.hours}. Work that pauses then is drawn in working time, and a stay that goes on is not. The working hours are:`;
  return {
    title: `${column} in ${file}, by ${by}${unit ? `, in ${unit}` : ''}`,
    blocks: [
      { table: { columns: [by, 'Values', 'Fits', 'The best fit, or else the nearest'], rows, words: [0, 3] } },
      ...(hours ? [{ label, command: `const open = ${hours.open}` }] : []),
      ...fitted.map(({ group, fitting }) => ({ fold: group || '(empty)', blocks: blocksOf(fitting) })),
      { ...METHOD, pageOnly: true },
    ],
  };
}
