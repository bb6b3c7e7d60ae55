import { counted } from '../../input/show.js';
import type { Block } from '../report/report.js';
import type { CalibrationResult } from './calibration.js';
import type { Unknown } from './matcher.js';
import { amountText } from './validation-report.js';

/** With fewer steps than this, the values that match can lie between two of them and be missed. */
const FEW_STEPS = 5;

const listed = (names: readonly string[]): string => new Intl.ListFormat('en-GB').format(names);

/** What a calibration found. `chosen` has the best value of each unknown. */
export function calibrationBlocks(
  { verdict, plausible, confounded, figures, runs, seed }: Omit<CalibrationResult, 'warnings'>,
  unknowns: readonly Unknown[],
  chosen: readonly number[],
  label: (name: string) => string,
  isShare: (name: string) => boolean,
): Block[] {
  const values = listed(unknowns.map(({ name }, nth) => `${label(name)} ${chosen[nth]}`));
  const text = (value: number, { name, wanted, simulated }: (typeof figures)[number]): string =>
    amountText(value, Math.max(Math.abs(wanted), Math.abs(simulated)), isShare(name));
  const size = ({ wanted, simulated }: (typeof figures)[number]): number =>
    Math.abs(simulated - wanted) / (Math.abs(wanted) + Math.abs(simulated) || 1);
  const [worst] = figures.toSorted((a, b) => size(b) - size(a));
  const cautions = unknowns.flatMap(({ name, values: steps }) => {
    const [low, high] = plausible[name] ?? [];
    const [atLeast, atMost] = [low === steps[0], high === steps[steps.length - 1]];
    if (low === undefined || confounded.includes(name)) return [];
    if (atLeast && atMost) return [`These figures say nothing about ${label(name)}: its whole range fits.`];
    if (atLeast || atMost) return [`The values of ${label(name)} that fit reach the end of its range, so widen that.`];
    return steps.some((step) => step >= low && step <= high)
      ? []
      : [`The values of ${label(name)} that fit lie between two of its steps, so give finer steps.`];
  });
  const answer =
    verdict === 'matched'
      ? [
          `The model matches best with ${values}.`,
          ...(confounded.length > 0
            ? [
                `${listed(confounded.map(label))} cannot be told apart: a change in one can make up for a change in another. Measure one of them, or match another figure.`,
              ]
            : []),
          ...cautions,
        ]
      : [
          `No setting in these ranges matches. The nearest has ${values}, and gives ${text(worst.simulated, worst)} for ${label(worst.name)}, where ${text(worst.wanted, worst)} is wanted.`,
          ...unknowns
            .filter(({ values: steps }) => steps.length < FEW_STEPS)
            .map(
              ({ name, values: steps }) =>
                `Only ${steps.length} values of ${label(name)} were tried, so give it finer steps if it can have them.`,
            ),
          'Widen the ranges, or look for what the model leaves out.',
        ];
  const inputs = unknowns.map(({ name, values: steps }, nth) => [
    label(name),
    String(chosen[nth]),
    plausible[name]?.join(' to ') ?? 'none',
    `${steps[0]} to ${steps[steps.length - 1]}`,
  ]);
  return [
    { answer },
    { table: { columns: ['Input', 'Best', 'Plausible', 'Searched'], rows: inputs, words: [0] } },
    {
      table: {
        columns: ['Figure', 'Wanted', 'Model at its best'],
        rows: figures.map((one) => [label(one.name), text(one.wanted, one), text(one.simulated, one)]),
        words: [0],
      },
    },
    {
      text: `${counted(runs, 'run')}. Seed ${seed}. The plausible values are those that the match does not rule out, at 95%.`,
    },
  ];
}
