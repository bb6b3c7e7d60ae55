import { clip, counted, grouped } from '../../input/show.js';
import { labelOf } from '../../model/labels.js';
import type { Outline } from '../../model/model.js';
import { valueText } from '../../model/parameters.js';
import type { CsvRow } from '../csv.js';
import type { Difference } from '../decide/pairs.js';
import { differenceText, measureText } from '../report/figures.js';
import { byMeasure } from '../report/measure-groups.js';
import type { Block, Chart, Table } from '../report/report.js';
import { isShare, type Measure } from '../summary.js';
import { runsOfSample, SAMPLES, type Uncertainty } from './bootstrap.js';
import { type Effect, matters, spanOf } from './effects.js';
import type { Input } from './inputs.js';
import type { Resampled, SensitivityResult } from './sensitivity.js';

const MOST_SENTENCES = 6;
const MOST_NAMED = 4;
const MOST_CHARTED = 15;
const LONGEST_LABEL = 32;
/** With fewer rows or groups than this, the bootstrap itself is unreliable. */
const FEW_GROUPS = 10;

type Result = Omit<SensitivityResult, 'warnings'>;

/** The inputs that an analysis varied, the files that it resampled, and the number of samples whose runs all failed. */
interface Design {
  readonly inputs: readonly Input[];
  readonly resampled: readonly Resampled[];
  readonly failedSamples: number;
}

/** Formats the labels and figures of one analysis. */
class Wording {
  constructor(
    readonly result: Result,
    private readonly outline: Outline,
    private readonly inputs: readonly Input[],
  ) {}

  label(name: string): string {
    return labelOf(this.outline, name);
  }

  baseline(measure: string): Measure {
    return this.result.baseline.measures[measure];
  }

  change(measure: string, { mean, interval, pairs }: Pick<Difference, 'mean' | 'interval' | 'pairs'>): string {
    if (mean === null) return 'no value';
    const baseline = this.baseline(measure);
    const count = pairs < baseline.count ? ` [${grouped(pairs)} of ${grouped(this.result.baseline.runs)} pairs]` : '';
    const isNone = interval?.[0] === 0 && interval[1] === 0;
    return (isNone ? 'none' : differenceText(mean, interval, isShare(baseline), 'every time')) + count;
  }

  effect(measure: string, { effect, interval, atLow, atHigh }: Effect): string {
    return this.change(measure, { mean: effect, interval, pairs: Math.min(atLow.pairs, atHigh.pairs) });
  }

  move({ input, low, high }: Effect): string {
    const { stretch = 0 } = this.inputs.find(({ name }) => name === input) ?? {};
    const step = stretch > 0 && stretch < Infinity ? ` ±${Math.round(100 * stretch)}%,` : '';
    return `${clip(this.label(input), LONGEST_LABEL)}${step} from ${valueText(low)} to ${valueText(high)}`;
  }

  /** The baseline's figure, with its interval widened to allow for the data. */
  widened(measure: string, { interval }: Uncertainty): string {
    return measureText({ ...this.baseline(measure), interval }, this.result.baseline.runs);
  }
}

/**
 * Describes an input and its effect. Where one figure would hide a peak, or a value at which the model failed, it gives
 * the changes at both the low and the high value.
 */
function clauseOf(words: Wording, measure: string, one: Effect): string {
  const { real, low, high, atLow, atHigh } = one;
  const bends = atLow.real && atHigh.real && Number(atLow.mean) * Number(atHigh.mean) > 0;
  const figures =
    real && !bends
      ? words.effect(measure, one)
      : `at ${valueText(low)}: ${words.change(measure, atLow)}; at ${valueText(high)}: ${words.change(measure, atHigh)}`;
  return `${words.move(one)} (${figures.replace(/ \((.*?)\)/g, ', $1')})`;
}

function effectSentences(words: Wording): string[] {
  const all = Object.entries(words.result.effects).filter(([, effects]) => effects.length > 0);
  // Of a tally's statistics, only some are pooled over its observations. The others are the last to get a sentence.
  const groupOf = (measure: string): string => measure.slice(0, measure.lastIndexOf('.') + 1);
  const isPooled = (measure: string): boolean => words.baseline(measure)?.over === 'observations';
  const tallies = new Set(all.flatMap(([measure]) => (isPooled(measure) ? groupOf(measure) : [])));
  const isMinor = (measure: string): number => Number(tallies.has(groupOf(measure)) && !isPooled(measure));
  const telling = all.filter(([, effects]) => effects.some(matters)).sort(([a], [b]) => isMinor(a) - isMinor(b));
  if (all.length > 0 && telling.length === 0)
    return ['No effect can be told from noise. The intervals show how great one could still be.'];
  const sentences = telling.slice(0, MOST_SENTENCES).map(([measure, effects]) => {
    const real = effects.filter(matters);
    const clauses = real.slice(0, MOST_NAMED).map((one) => clauseOf(words, measure, one));
    const more = real.length > MOST_NAMED ? `, and ${real.length - MOST_NAMED} more` : '';
    const quiet = effects.filter((one) => !matters(one) && one.effect !== null).map(({ input }) => words.label(input));
    const named = quiet.length > MOST_NAMED ? `${quiet.length} other inputs` : clip(quiet.join(', '), 200);
    const rest = quiet.length > 0 ? ` No effect is shown for ${named}.` : '';
    return `${words.label(measure)} is moved most by ${clauses.join(', then ')}${more}.${rest}`;
  });
  return [
    ...sentences,
    ...(telling.length > MOST_SENTENCES
      ? [`The table has the effects on ${counted(telling.length - MOST_SENTENCES, 'more measure')}.`]
      : []),
  ];
}

function remedyOf({ interval, dataShare, real }: Uncertainty): string {
  if (dataShare === null || interval?.[0] === interval?.[1]) return '–';
  if (!real) return 'more runs';
  return dataShare > 0.75 ? 'more data' : dataShare > 0.25 ? 'more data and more runs' : 'more runs';
}

const shareText = ({ dataShare, real }: Uncertainty): string =>
  real ? `${Math.floor(100 * Number(dataShare))}%` : dataShare === null ? '–' : 'none shown';

function uncertaintySentences(words: Wording, failedSamples: number): string[] {
  if (failedSamples > 0)
    return [
      `The model failed on ${failedSamples} of the ${SAMPLES} samples of the data, so the wider intervals may be too narrow. A table that the model needs whole, such as a price list, should not be resampled.`,
    ];
  const all = Object.entries(words.result.uncertainty ?? {});
  const real = all.filter(([, one]) => one.real);
  if (all.length > 0 && real.length === 0)
    return ['Resampling the data moved no figure by more than noise, so more runs would help, and not more data.'];
  return real
    .slice(0, MOST_SENTENCES)
    .map(
      ([measure, one]) =>
        `Allowing for the data, ${words.label(measure)} is ${words.widened(measure, one)}. The data causes ${shareText(one)} of its variance, so it takes ${remedyOf(one)} to narrow that.`,
    );
}

function effectTable(words: Wording): Table {
  const rows = Object.entries(words.result.effects).flatMap(([measure, effects]) => {
    const cells = effects.map((one) => [
      `  ${words.move(one)}`,
      words.change(measure, one.atLow),
      words.change(measure, one.atHigh),
      words.effect(measure, one),
      matters(one) ? 'real' : spanOf(one) > 0 && one.effect !== null ? 'noise' : '',
    ]);
    const moving = cells.filter((row) => row.slice(1, 4).some((cell) => cell !== 'none'));
    const rest = [moving.length > 0 ? '  each other input' : '  each input', 'none', 'none', 'none', ''];
    return [
      [`${words.label(measure)}: ${measureText(words.baseline(measure), words.result.baseline.runs)}`, '', '', '', ''],
      ...(moving.length < cells.length - 1 ? [...moving, rest] : cells),
    ];
  });
  const columns = ['The baseline, and each input', 'Change at low', 'Change at high', 'High less low', ''];
  return { columns, rows, words: [0, 4], strong: (row, column) => column === 0 && rows[row][1] === '' };
}

function uncertaintyTable(words: Wording): Table {
  const rows = Object.entries(words.result.uncertainty ?? {}).map(([measure, one]) => [
    words.label(measure),
    measureText(words.baseline(measure), words.result.baseline.runs),
    words.widened(measure, one),
    shareText(one),
    remedyOf(one),
  ]);
  return {
    columns: ['Measure', 'For this data', 'Allowing for the data', "The data's part", 'What would help'],
    rows,
    words: [0, 4],
  };
}

function tornadoOf(words: Wording, measure: string): { chart: Chart }[] {
  const effects = words.result.effects[measure].filter((one) => spanOf(one) > 0 || one.effect === null);
  if (!effects.some((one) => spanOf(one) > 0)) return [];
  const points = effects.slice(0, MOST_CHARTED).flatMap((one) =>
    (['low', 'high'] as const).map((side) => {
      const { mean, interval } = side === 'low' ? one.atLow : one.atHigh;
      return { x: words.move(one), series: `at its ${side} value`, y: mean ?? Number.NaN, interval };
    }),
  );
  const note = effects.length > MOST_CHARTED ? `These are the ${MOST_CHARTED} inputs that move it most.` : undefined;
  const percent = isShare(words.baseline(measure));
  const y = { label: `change from the baseline${percent ? ', in percentage points' : ''}`, percent };
  return [{ chart: { type: 'tornado', title: words.label(measure), note, x: { label: '' }, y, points } }];
}

function drawnText({ column, groups, isByDay, strata }: Resampled): string {
  if (column === undefined) return counted(groups, 'row');
  return `${counted(groups, isByDay ? 'day' : 'group')} by ${column}${strata > 1 ? ', each drawn from its own weekday' : ''}`;
}

function resamplingNote({ inputs, resampled }: Design, { baseline, seed }: Result): string {
  const files = resampled.map((one) => `${one.data} (${drawnText(one)})`);
  return [
    `The data's part is its share of a figure's variance. It comes from ${SAMPLES} bootstrap samples of ${files.join(' and ')}, with ${runsOfSample(baseline.runs)} runs each.`,
    ...(resampled.some(({ filled }) => filled < FEW_GROUPS)
      ? ['With so little data, the wider intervals are themselves rough.']
      : []),
    inputs.length > 0 ? "The inputs' effects take the data as it is." : `Seed ${seed}.`,
    'No interval allows for a fault in the model.',
  ].join(' ');
}

function stretchedSentences(words: Wording, inputs: readonly Input[]): string[] {
  const names = inputs.filter(({ stretch }) => stretch !== undefined).map(({ name }) => words.label(name));
  if (names.length === 0) return [];
  return [
    `A whole number moves by at least 1, which is over 10% for ${clip(names.join(', '), 200)}. For a smaller one, use --vary NAME=5%.`,
  ];
}

export function sensitivityBlocks(result: Result, outline: Outline, design: Design): Block[] {
  const words = new Wording(result, outline, design.inputs);
  const { effects, baseline, seed, uncertainty } = result;
  const method = [
    `Each input was moved by itself, with ${counted(baseline.runs, 'run')} at each value, on common seeds. Seed ${seed}. The intervals of all the changes hold together at 95%.`,
    ...stretchedSentences(words, design.inputs),
  ].join(' ');
  return [
    { answer: [...effectSentences(words), ...uncertaintySentences(words, design.failedSamples)] },
    ...byMeasure(Object.keys(effects), (measure) => tornadoOf(words, measure)),
    ...(design.inputs.length > 0 ? [{ table: effectTable(words) }, { text: method }] : []),
    ...(uncertainty ? [{ table: uncertaintyTable(words) }, { text: resamplingNote(design, result) }] : []),
  ];
}

/** The summary file: a row for each measure and input. */
export function sensitivityRows({ effects, baseline, uncertainty }: Result): CsvRow[] {
  const ends = (name: string): string[] => [name, `${name}Low`, `${name}High`];
  const cells = (mean: number | null, interval: Difference['interval']): CsvRow => [mean, interval?.[0], interval?.[1]];
  const header = [
    'measure',
    ...ends('baseline'),
    ...(uncertainty ? ['widerLow', 'widerHigh', 'dataShare'] : []),
    'input',
    'low',
    'high',
    ...ends('effect'),
    'real',
    ...ends('atLow'),
    ...ends('atHigh'),
  ];
  const rows = Object.entries(effects).flatMap(([measure, some]) => {
    const [{ mean, interval }, wider] = [baseline.measures[measure], uncertainty?.[measure]];
    const start = [
      measure,
      ...cells(mean, interval),
      ...(wider ? [wider.interval?.[0], wider.interval?.[1], wider.dataShare] : []),
    ];
    if (some.length === 0) return [[...start, ...Array(header.length - start.length).fill(null)]];
    return some.map(({ input, low, high, effect, interval, real, atLow, atHigh }) => [
      ...start,
      input,
      low,
      high,
      ...cells(effect, interval),
      real,
      ...cells(atLow.mean, atLow.interval),
      ...cells(atHigh.mean, atHigh.interval),
    ]);
  });
  return [header, ...rows];
}
