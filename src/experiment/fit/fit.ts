import { InputError } from '../../input/input-error.js';
import { clip, counted, grouped, show } from '../../input/show.js';
import type { TimeUnit } from '../../input/time-unit.js';
import { isFigure } from '../../model/data/cells.js';
import { figuresOf } from '../../model/data/figures.js';
import { columnOf, type Grid } from '../../model/data/grid.js';
import { FAMILIES, type Law, logLikelihood } from '../../stats/families.js';
import { kolmogorovChance, kolmogorovGap } from '../../stats/kolmogorov.js';

const MIN_VALUES = 5;
const MAX_VALUES = 1_000_000;
const FEW_VALUES = 30;
const SIGNIFICANCE = 0.05;

export interface Fit {
  readonly distribution: string;
  readonly parameters: Law['parameters'];
  readonly aic: number;
  readonly logLikelihood: number;
  /** The Kolmogorov–Smirnov distance, and the chance of one as great. */
  readonly ks: number;
  readonly p: number;
  /** To paste into a model. */
  readonly code: string;
}

export interface FitResult {
  readonly column: string;
  readonly count: number;
  /** The unit that its times were turned into, if it has times. */
  readonly unit: TimeUnit | null;
  readonly fits: readonly Fit[];
  readonly skipped: readonly { readonly distribution: string; readonly reason: string }[];
  readonly warnings: readonly string[];
}

/** A result, with what its plots need. */
export interface Fitting {
  readonly result: FitResult;
  /** The observed values, sorted. */
  readonly values: number[];
  readonly laws: ReadonlyMap<string, Law>;
}

export const passes = ({ p }: Fit): boolean => p >= SIGNIFICANCE;

/** A text as a string in a program. */
export function literal(text: string): string {
  return /^[\p{L}\p{N} _.()/%-]*$/u.test(text) ? `'${text}'` : JSON.stringify(text);
}

function onlyColumn({ file, names, columns }: Grid): number {
  const numeric = names.flatMap((_, nth) => (columns[nth].some(isFigure) ? [nth] : []));
  if (numeric.length === 1 || names.length === 1) return numeric[0] ?? 0;
  if (numeric.length === 0) throw new InputError('it has no column of numbers', { file });
  const choice = clip(numeric.map((nth) => show(names[nth])).join(', '), 300);
  throw new InputError(`it has several columns of numbers; choose one with --column: ${choice}`, { file });
}

/** Four digits are enough, unless the values lie close together and far from 0. */
function codeOf(column: string, distribution: string, { parameters }: Law, values: readonly number[]): string {
  const [low, high] = [values[0], values[values.length - 1]];
  const digits = 4 + Math.max(0, Math.min(13, Math.round(Math.log10(Math.max(-low, high) / (high - low)))));
  const fields = Object.entries(parameters).map(([name, value]) => `${name}: ${Number(value.toPrecision(digits))}`);
  return `sim.random(${literal(column)}).${distribution}({ ${fields.join(', ')} })`;
}

function doubts(fits: readonly Fit[], values: readonly number[], column: string): string[] {
  const [best, sound] = [fits[0], fits.find(passes)];
  const different = new Set(values).size;
  const gap = `${(100 * best.ks).toFixed(1)} percentage points`;
  const rounded =
    different < values.length / 2
      ? ` It has only ${counted(different, 'different value')}, and rounding alone can cause that.`
      : '';
  const resample = `sim.random(${literal(column)}).empirical({ values: data.numbers(${literal(column)}) })`;
  return [
    values.length < FEW_VALUES &&
      `${counted(values.length, 'value')} are too few to tell one distribution from another.`,
    !sound &&
      `None of these distributions fits: the first is off by up to ${gap}, which is more than chance explains.${rounded} Draw from the values themselves, with ${resample}.`,
    sound &&
      sound !== best &&
      `The ${best.distribution} has the best AIC, but is off by up to ${gap}, which is more than chance explains. The ${sound.distribution} is the first that fits.`,
  ].filter((doubt) => typeof doubt === 'string');
}

/** Fits each continuous distribution to a column by maximum likelihood, and ranks them by AIC. */
export function fitColumn(grid: Grid, name: string | undefined, unit: TimeUnit): Fitting {
  const nth = name === undefined ? onlyColumn(grid) : columnOf(grid, name);
  const [column, { file }] = [grid.names[nth], grid];
  const cells = figuresOf(grid, nth, unit);
  const values = [...Float64Array.from(cells.filter((cell) => cell !== null)).sort()];
  const count = values.length;
  if (count < MIN_VALUES || count > MAX_VALUES) {
    const limits = `from ${MIN_VALUES} to ${grouped(MAX_VALUES)}`;
    throw new InputError(`the column ${show(column)} has ${counted(count, 'number')}, and a fit takes ${limits}`, {
      file,
    });
  }
  if (values[0] === values[count - 1])
    throw new InputError(`every value in the column ${show(column)} is ${values[0]}; use that number as it is`, {
      file,
    });

  const [laws, fits, skipped]: [Map<string, Law>, Fit[], FitResult['skipped'][number][]] = [new Map(), [], []];
  for (const [distribution, family] of Object.entries(FAMILIES)) {
    const law = family(values);
    const likelihood = typeof law === 'string' ? Number.NaN : logLikelihood(law, values);
    if (typeof law === 'string' || !Number.isFinite(likelihood)) {
      skipped.push({
        distribution,
        reason: typeof law === 'string' ? law : 'the values are too large or too small for it',
      });
      continue;
    }
    const { parameters } = law;
    const [aic, ks] = [2 * Object.keys(parameters).length - 2 * likelihood, kolmogorovGap(values, law.below)];
    const code = codeOf(column, distribution, law, values);
    fits.push({ distribution, parameters, aic, logLikelihood: likelihood, ks, p: kolmogorovChance(ks, count), code });
    laws.set(distribution, law);
  }
  if (fits.length === 0)
    throw new InputError(`the values in the column ${show(column)} are too large to fit`, { file });
  fits.sort((a, b) => a.aic - b.aic);
  const empty = `The fits leave out ${counted(cells.length - count, 'empty cell')}, the first on line ${grid.lines[cells.indexOf(null)]}.`;
  const warnings = [...doubts(fits, values, column), ...(cells.length > count ? [empty] : [])];
  const timed = grid.columns[nth].some((cell) => cell.includes(':'));
  return { result: { column, count, unit: timed ? unit : null, fits, skipped, warnings }, values, laws };
}
