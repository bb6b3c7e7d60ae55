import { counted, grouped, show } from '../../input/show.js';
import type { Experiment } from '../experiment.js';
import type { Bench } from '../lab.js';
import {
  dataNote,
  type ModelSource,
  modelReplay,
  modelTask,
  modelView,
  unrepeatableWarnings,
} from '../model-source.js';
import type { Size } from '../plan.js';
import type { WarmUp } from '../sheets/series-file.js';
import { countOf, publicSummary, type SettingSummary, type Summary } from '../summary.js';
import { comparisonBlocks, comparisonRows } from './comparison-report.js';
import { LuckCorrector, type PairedCorrections, pairedCorrections, withCorrections } from './luck-correction.js';
import { type Difference, Pairing } from './pairs.js';
import {
  Approach,
  checkMeasures,
  type Evidence,
  type Goal,
  PILOT_RUNS,
  type Precision,
  type Standing,
  savedBy,
} from './precision.js';
import type { Scenario } from './scenarios.js';

/** One scenario of a comparison. */
export interface Compared extends SettingSummary {
  readonly name: string;
  /** Its differences from the baseline, by measure. Null for the baseline itself. */
  readonly differences: Readonly<Record<string, Difference>> | null;
  /** The precision of each measure's difference, if one was asked for. */
  readonly precision?: Readonly<Record<string, Precision>>;
}

/** What `runComparison` gives, and `sandtable compare --json` prints. */
export interface ComparisonResult {
  readonly seed: number;
  /** The name of the baseline scenario. */
  readonly baseline: string;
  readonly settings: readonly Compared[];
  /** The suggested warm-up for each tracked series and setting. Present only if there is an output folder. */
  readonly warmUps?: readonly WarmUp[];
  readonly warnings: readonly string[];
}

/** Says which differences rest on fewer pairs than there were runs. */
function lostPairs(columns: readonly Compared[]): string[] {
  const short = columns.flatMap((column) =>
    Object.entries(column.differences ?? {})
      // A returned statistics object often has a field that never has a value. Such a field needs no warning.
      .filter(([measure, { pairs }]) => pairs < column.runs && columns.some((one) => countOf(one, measure) > 0))
      .map(([measure, { pairs }]) => ({ column, measure, pairs })),
  );
  if (short.length === 0) return [];
  const { column, measure, pairs } = short.reduce((worst, one) => (one.pairs < worst.pairs ? one : worst));
  const more =
    short.length > 1 ? ` The table gives the pairs of ${counted(short.length - 1, 'more difference')} like it.` : '';
  return [
    `The difference in ${show(measure)} for ${column.name} leaves out ${grouped(column.runs - pairs)} of its ${counted(column.runs, 'pair')}, in which a run failed or had no value.${more}`,
  ];
}

/**
 * The experiment that compares each scenario with the baseline on common seeds. It makes a fixed number of runs, or
 * continues until the precision `goal` is met.
 */
export function comparison(
  file: ModelSource,
  scenarios: readonly Scenario[],
  baseline: number,
  size: Size,
  goal: Goal | null,
): Experiment<ComparisonResult> {
  // Scenarios with the same values share their runs.
  const keys = scenarios.map(({ setting, swapped }) => JSON.stringify([setting, swapped]));
  const distinct = [...new Set(keys)];
  const taskOf = keys.map((key) => distinct.indexOf(key));
  const firsts = distinct.map((key) => scenarios[keys.indexOf(key)]);
  const pairing = new Pairing(
    distinct.length,
    taskOf[baseline],
    keys.filter((key) => key === keys[baseline]).length > 1,
  );
  const approaches = scenarios.map((_, column) =>
    (column === baseline ? [] : (goal?.targets ?? [])).map((target) => new Approach(target)),
  );
  /** How many runs each scenario has so far. */
  let runs = 0;
  const correctors = goal ? distinct.map(() => new LuckCorrector(goal.measures)) : [];
  /** By measure, as of the latest runs. */
  const corrections = new Map<string, PairedCorrections | null>();
  const correct = (summaries: readonly Summary[]): void => {
    for (const name of goal?.measures ?? [])
      corrections.set(name, pairedCorrections(name, correctors, summaries, taskOf[baseline]));
  };
  const judge = (column: number, measure: string, level: number): Difference & Evidence =>
    pairing.pairs[taskOf[column]].judge(measure, level, corrections.get(measure)?.differences[taskOf[column]]);
  const standings = (column: number, level: number): Standing[] =>
    approaches[column].map((approach) => {
      const { measure } = approach.target;
      return approach.look(
        `the difference in ${measure} for ${scenarios[column].name}`,
        judge(column, measure, level),
        runs,
      );
    });

  async function steer(bench: Bench, { start, measures }: Goal): Promise<void> {
    const extend = (count: number): Promise<void> => {
      runs = count;
      return bench.extend(distinct.map((_, task) => [task, count]));
    };
    await extend(Math.min(PILOT_RUNS, start));
    checkMeasures(
      measures,
      distinct.map((_, task) => bench.summary(task)),
    );
    for (let [runs, next] = [0, start]; next > runs; ) {
      runs = next;
      await extend(runs);
      correct(distinct.map((_, task) => bench.summary(task)));
      const works = (column: number): boolean => bench.summary(taskOf[column]).failed < runs;
      const hopeful = [...scenarios.keys()].filter((column) => works(column) && works(baseline));
      const level = pairing.level();
      next =
        goal?.next(
          runs,
          hopeful.flatMap((column) => standings(column, level)),
        ) ?? runs;
    }
  }

  const replay = (task: number, seed: number): string => {
    const { setting, swapped = file.swapped } = firsts[task];
    return modelReplay(
      { path: file.path, outline: file.outline, startDate: file.startDate, swapped },
      setting,
      seed,
      size.timeout,
    );
  };
  const tasks = firsts.map(({ setting, swapped }) => ({ ...modelTask(setting), ...(swapped && { given: swapped }) }));
  return {
    plan: { tasks, ...size, common: true, ...(goal && { runs: goal.start, adaptive: true }) },
    replay,
    namesFiles: true,
    unit: file.outline.unit,
    title: (task) => firsts[task].name,
    // Settings alone do not tell apart scenarios that differ in their data.
    ...(new Set(firsts.map(({ swapped }) => JSON.stringify(swapped))).size > 1 && {
      label: (task) => ({ scenario: firsts[task].name, ...firsts[task].setting }),
    }),
    watch(task, run, row) {
      pairing.watch(task, run, row);
      correctors[task]?.add(run, row);
    },
    ...(goal && { steer: (bench) => steer(bench, goal) }),
    present(plain, unrepeatable) {
      const summaries = plain.map((summary, task) =>
        withCorrections(summary, new Map([...corrections].map(([name, own]) => [name, own?.figures[task] ?? null]))),
      );
      const view = modelView(file, summaries, size.timeout, {
        names: firsts.map(({ name }) => name),
        replay: (summary, seed) => replay(summaries.indexOf(summary), seed),
      });
      const level = pairing.level();
      const columns = scenarios.map(({ name }, column): Compared => {
        const differences = view.measures.map((measure) => {
          const { pairs, mean, interval, real, higher, lower } = judge(column, measure, level);
          return [measure, { mean, interval, real, pairs, higher, lower }];
        });
        const summary = publicSummary(summaries[taskOf[column]]);
        if (column === baseline) return { name, ...summary, differences: null };
        return {
          name,
          ...summary,
          differences: Object.fromEntries(differences),
          ...(goal && { precision: goal.json(standings(column, level)) }),
        };
      });
      const reached = [...scenarios.keys()].flatMap((column) => standings(column, level));
      const verdict = goal?.verdict(reached, distinct.length * savedBy(reached));
      const twins = scenarios.flatMap(({ name }, column) => {
        const first = firsts[taskOf[column]];
        return first === scenarios[column]
          ? []
          : [`${name} has the same values as ${first.name}, and so the same runs.`];
      });
      const blocks = [
        ...comparisonBlocks(columns, view, size.seed, verdict?.text),
        ...dataNote(file),
        { label: "To replay the baseline's first run:", command: replay(taskOf[baseline], summaries[0].firstSeed) },
        ...view.deadlock(),
        ...view.failures(),
      ];
      return {
        json: { seed: size.seed, baseline: scenarios[baseline].name, settings: columns },
        warnings: [
          ...unrepeatableWarnings(unrepeatable),
          ...view.warnings(),
          ...lostPairs(columns),
          ...(verdict?.warnings ?? []),
          ...twins.slice(0, 3),
        ],
        rows: comparisonRows(columns, view, taskOf),
        report: { title: file.name, blocks },
      };
    },
  };
}
