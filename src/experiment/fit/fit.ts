import { mean } from 'simple-statistics';
import type { TimeUnit } from '../../calendar/time-unit.js';
import { InputError } from '../../input/input-error.js';
import { loose } from '../../input/loose.js';
import { counted, grouped, show } from '../../input/show.js';
import { Simulation } from '../../kernel/index.js';
import { type Columns, outcome } from '../../model/data/columns.js';
import type { Selection } from '../../model/data/selection.js';
import { CONTINUOUS, COUNTS, lawOf } from '../../stats/fitting/families.js';
import { type Fitted, fitFamily, freeIn } from '../../stats/fitting/fit-family.js';
import { chanceOfMisfit, widestGap } from '../../stats/fitting/goodness.js';
import type { Law, Parameters } from '../../stats/fitting/laws.js';
import { Observed, recordingOf } from '../../stats/fitting/observed.js';
import type { ArrivalPattern } from './arrival-pattern.js';
import { arrivalsIn } from './arrivals.js';
import { type OpenHours, openHoursIn } from './closed-hours.js';
import { literal, type Question, rowsMeeting, type Subject, subjectOf } from './subject.js';

const MIN_VALUES = 5;
const FEW_VALUES = 30;
const MAX_GROUPS = 50;
const SIGNIFICANCE = 0.05;

export interface Fit {
  /** The name of the random stream's method for the distribution, preceded by "shifted" if it has an offset. */
  readonly distribution: string;
  readonly parameters: Parameters;
  readonly aic: number;
  readonly logLikelihood: number;
  /** The Kolmogorov–Smirnov distance. */
  readonly ks: number;
  /** The chance that data from this distribution would fit as badly. */
  readonly p: number;
  /** The code that draws from this distribution, to paste into a model. */
  readonly code: string;
}

export interface WorkingTime {
  /** The open hours in words, and as code for a timetable. */
  readonly hours: string;
  readonly open: string;
  /** How many of the durations pass through closed hours. */
  readonly spanning: number;
  /** The mean duration in working time, and the mean elapsed time. */
  readonly mean: number;
  readonly elapsedMean: number;
  readonly fits: readonly Fit[];
  /** The line that draws a duration in working time, and the line that draws the time that passed. */
  readonly code: string;
  readonly elapsedCode: string;
}

export interface FitResult {
  readonly column: string;
  /** How many values were fitted, and how many of those are censored. */
  readonly count: number;
  readonly censored: number;
  /** The unit that the times were converted to. Null if the values are not times. */
  readonly unit: TimeUnit | null;
  /** The step that the values were rounded to, if that matters. */
  readonly rounding: number | null;
  readonly fits: readonly Fit[];
  readonly skipped: readonly { readonly distribution: string; readonly reason: string }[];
  /** The arrival rates by hour and weekday. Present when gaps between arrivals were fitted. */
  readonly arrivals?: ArrivalPattern;
  /** The fits in working time only. Present if some durations run through hours when nothing in the log happens. */
  readonly workingTime?: WorkingTime;
  readonly warnings: readonly string[];
}

/** A result, with what its report needs. */
export interface Fitting {
  readonly result: FitResult;
  readonly observed: Observed;
  readonly laws: ReadonlyMap<string, Law>;
  /** Code for arrivals whose rate varies, to use in place of a fitted distribution. */
  readonly ratesCode: string | null;
  /** How the arrivals differ from a Poisson process with those rates, if they do. */
  readonly habits?: string | null;
}

export const passes = ({ p }: Fit): boolean => p > SIGNIFICANCE;

/**
 * The code that draws from a fitted distribution. Parameters get four digits, or more if the values lie close together
 * and far from 0.
 */
function codeOf(name: string, { family, parameters }: Fitted, values: readonly number[]): string {
  const [low, high] = [values[0], values[values.length - 1]];
  const digits = 4 + Math.max(0, Math.min(13, Math.round(Math.log10(Math.max(-low, high) / (high - low)))));
  const fields = Object.entries(parameters).map(([key, value]) => `${key}: ${Number(value.toPrecision(digits))}`);
  return `sim.random(${literal(name)}).${family}({ ${fields.join(', ')} })`;
}

function doubts(fits: readonly Fit[], { stream, values, code }: Subject): string[] {
  const [best, sound] = [fits[0], fits.find(passes)];
  const gap = `is off by up to ${(100 * best.ks).toFixed(1)} percentage points, which is more than chance explains`;
  const resample = code
    ? ` Draw from the values themselves, with sim.random(${literal(stream)}).empirical({ values: ${code} }).`
    : '';
  return [
    values.length < FEW_VALUES &&
      `${counted(values.length, 'value')} are too few to tell one distribution from another.`,
    !sound && `None of these distributions fits: the first ${gap}.${resample}`,
    sound &&
      sound !== best &&
      `The ${best.distribution} has the best AIC, but ${gap}. The ${sound.distribution} is the first that fits.`,
  ].filter((doubt) => typeof doubt === 'string');
}

function observe({ name, stream, values, censored, isDifference, code }: Subject, file: string): Observed {
  if (values.length < MIN_VALUES) {
    const kind = censored.length > 0 ? ' that are not censored' : '';
    throw new InputError(
      `${show(name)} has ${counted(values.length, 'number')}${kind}, and a fit takes ${MIN_VALUES} or more`,
      { file },
    );
  }
  if (values[0] === values[values.length - 1])
    throw new InputError(`every value of ${show(name)} is ${values[0]}; use that number as it is`, { file });
  const [low, high] = [values[0], values[values.length - 1]];
  if (censored.length === 0 && values.every((value) => value === low || value === high)) {
    const advice = `sim.random(${literal(stream)}).empirical({ values: ${code ?? '…'} })`;
    const problem = `${show(name)} has only the values ${low} and ${high}, which is too little to tell one distribution from another`;
    throw new InputError(`${problem}; draw from the values themselves, with ${advice}`, { file });
  }
  const all = censored.length > 0 ? [...Float64Array.from([...values, ...censored]).sort()] : values;
  return new Observed(values, censored, recordingOf(all, isDifference));
}

/**
 * Fits each distribution by maximum likelihood, ranks them by AIC, and tests each. The same seed gives the same tests.
 */
function fitSubject(subject: Subject, { table: { file }, unit }: Columns, seed: number): Fitting {
  const { name, values, isTime } = subject;
  const observed = observe(subject, file);
  const { step, floor } = observed.recording;
  const areCounts = !isTime && step === 1 && floor === 0 && Number.isInteger(values[0]);
  const [laws, fits, skipped]: [Map<string, Law>, Fit[], FitResult['skipped'][number][]] = [new Map(), [], []];
  const streams = new Simulation({ seed });
  for (const family of areCounts ? [...CONTINUOUS, ...COUNTS] : CONTINUOUS) {
    for (const [nth, fitted] of fitFamily(observed, family).entries()) {
      const distribution = nth > 0 ? `shifted ${family}` : family;
      const p =
        typeof fitted === 'string'
          ? null
          : outcome(() => chanceOfMisfit(observed, fitted, streams.random(distribution)));
      if (typeof fitted === 'string' || typeof p !== 'number') {
        skipped.push({
          distribution,
          reason: typeof fitted === 'string' ? fitted : 'the values are too large or too small for it',
        });
        continue;
      }
      const [{ parameters, logLikelihood }, law] = [fitted, lawOf(family, fitted.parameters)];
      const [aic, ks] = [2 * freeIn(fitted).length - 2 * logLikelihood, widestGap(observed, law)];
      fits.push({ distribution, parameters, aic, logLikelihood, ks, p, code: codeOf(subject.stream, fitted, values) });
      laws.set(distribution, law);
    }
  }
  if (fits.length === 0) throw new InputError(`the values of ${show(name)} are too large to fit`, { file });
  fits.sort((a, b) => a.aic - b.aic);
  const sizes = { count: values.length + subject.censored.length, censored: subject.censored.length };
  const result = {
    column: name,
    ...sizes,
    unit: isTime ? (unit as TimeUnit) : null,
    rounding: step || null,
    fits,
    skipped,
    warnings: [...doubts(fits, subject), ...subject.warnings],
  };
  return { result, observed, laws, ratesCode: null };
}

/** Like `fitSubject`, but values too alike to fit give a result with no fits. For answers that do not need a fit. */
function fitOrDescribe(subject: Subject, columns: Columns, seed: number): Fitting {
  const { name, values, censored } = subject;
  const fitting = outcome(() => fitSubject(subject, columns, seed));
  if (!(fitting instanceof InputError)) return fitting;
  if (values.length < MIN_VALUES) throw fitting;
  const observed = new Observed(values, censored, recordingOf(values, subject.isDifference));
  const sizes = { count: values.length + censored.length, censored: censored.length };
  const result = {
    column: name,
    ...sizes,
    unit: columns.unit ?? null,
    rounding: null,
    fits: [],
    skipped: [],
    warnings: [],
  };
  return { result, observed, laws: new Map(), ratesCode: null };
}

/**
 * The line that draws a subject's values: from the first distribution that fits, or else from the values themselves.
 */
function drawCode({ stream, code }: Subject, fits: readonly Fit[]): string {
  const sound = fits.find(passes) ?? (code === null ? fits[0] : undefined);
  return sound?.code ?? `sim.random(${literal(stream)}).empirical({ values: ${code ?? '…'} })`;
}

/** Adds the fits in working time, for durations that run through closed hours. */
function withWorkingTime(
  fitting: Fitting,
  elapsed: Subject,
  worked: Subject,
  fits: readonly Fit[],
  open: OpenHours,
): Fitting {
  const workingTime = {
    hours: open.text,
    open: open.code,
    spanning: open.spanning,
    mean: mean(worked.values),
    elapsedMean: mean(elapsed.values),
    fits,
    code: drawCode(worked, fits),
    elapsedCode: drawCode(elapsed, fitting.result.fits),
  };
  // The usual advice is to draw from the elapsed times, but that is wrong for work that pauses while closed.
  const advice = `${counted(open.spanning, 'duration passes', 'durations pass')} through hours when nothing in the log happens. For work that pauses then, count working time, with the option during. For a stay that goes on, count all the time.`;
  return { ...fitting, result: { ...fitting.result, workingTime, warnings: [advice, ...elapsed.warnings] } };
}

/** Fits distributions to the values that a question selects from a table. */
export function fitTable(table: Selection, question: Question, seed: number): Fitting {
  const { columns } = table;
  const selection = rowsMeeting(table, question.where);
  const subject = subjectOf(selection, question);
  const open = openHoursIn(selection, question);
  if (open !== null) {
    const worked = subjectOf(selection, question, open.durations);
    const second = outcome(() => fitSubject(worked, columns, seed));
    const fits = second instanceof InputError ? [] : second.result.fits;
    return withWorkingTime(fitOrDescribe(subject, columns, seed), subject, worked, fits, open);
  }
  if (question.gaps === undefined) return fitSubject(subject, columns, seed);
  const { pattern, code, habits, notices } = arrivalsIn(selection, question);
  const fitting = code ? fitOrDescribe(subject, columns, seed) : fitSubject(subject, columns, seed);
  const cause = {
    hour: 'the arrivals vary by the hour of the day',
    weekday: 'the arrivals vary by the day of the week',
  };
  const causes = [pattern.variesBy && cause[pattern.variesBy], habits].filter(Boolean);
  const advice =
    causes.length > 0
      ? `One rate will not do: ${causes.join('; ')}`
      : 'The dates have no times, so their gaps are whole days';
  const warnings = code ? [`${advice}. Use ${code}.`, ...subject.warnings] : fitting.result.warnings;
  return {
    ...fitting,
    ratesCode: code,
    habits,
    result: { ...fitting.result, arrivals: pattern, warnings: [...warnings, ...notices] },
  };
}

/** A fit for each value of a column, or why that group has none. Groups are in the order of their first rows. */
export function fitGroups(
  table: Selection,
  question: Question,
  by: string,
  seed: number,
): [group: string, Fitting | string][] {
  const { columns, rows } = rowsMeeting(table, question.where);
  const cells = columns.cells(columns.indexOf(by));
  const spellings = [...new Set(Array.from(rows, (row) => cells[row]))];
  const groups = [...new Map(spellings.toReversed().map((cell) => [loose(cell), cell])).values()];
  if (groups.length > MAX_GROUPS)
    throw new InputError(
      `the column ${show(by)} has ${grouped(groups.length)} different values, and --by takes at most ${MAX_GROUPS}`,
      { file: columns.table.file },
    );
  // Check the whole file first, so that a fault in it stops the command and is not blamed on one group.
  subjectOf(rowsMeeting(table, question.where), question);
  return spellings
    .filter((cell) => groups.includes(cell))
    .map((group) => {
      const fitting = outcome(() =>
        fitTable(table, { ...question, group, where: [...(question.where ?? []), [by, [group]]] }, seed),
      );
      return [group, fitting instanceof InputError ? fitting.message.slice(columns.table.file.length + 2) : fitting];
    });
}
