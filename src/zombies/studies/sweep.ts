import type { Experiment } from '../../experiment/experiment.js';
import { checkSize, type Size } from '../../experiment/plan.js';
import { steadyNote } from '../../experiment/report/figure-notes.js';
import type { Report } from '../../experiment/report/report.js';
import { INTERVALS_NOTE, seedsNote } from '../../experiment/report/sweep-view.js';
import type { Summary } from '../../experiment/summary.js';
import { combine } from '../../experiment/sweep-values.js';
import { chance, whole } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { byteSize } from '../../input/show.js';
import type { Value } from '../../model/parameters.js';
import type { Kinds, Looks } from '../kinds.js';
import { parseScenario, type Scenario } from '../parse-scenario.js';
import { parseSize, parseStart, startCounts } from '../setting-text.js';
import { CHANCES, defaultRules, HOLD_OUT, MAX_HOLD_OUT, MAX_K, resolvePlan, resolveRules } from '../settings.js';
import { ZombieGame, type ZombieOptions } from '../zombie-game.js';
import { bestText } from './comparisons.js';
import { gameOptions, type ZombieSetting } from './trial.js';
import { type SweepFiles, type ZombieSweepResult, zombieExperiment, zombieView } from './zombie-experiment.js';

/** Each of `size` to `holdOut` takes a value or a list of them. Every combination is played. */
export interface ZombieSweepSettings {
  /** Such as `6x12`. */
  size?: string | readonly string[] | undefined;
  blocks?: number | readonly number[] | undefined;
  k?: number | readonly number[] | undefined;
  pp?: number | readonly number[] | undefined;
  pz?: number | readonly number[] | undefined;
  py?: number | readonly number[] | undefined;
  pr?: number | readonly number[] | undefined;
  /** The plants win if a goal stands after this turn. */
  holdOut?: number | readonly number[] | undefined;
  cautious?: boolean | undefined;
  /** Zombies to begin with, as `3Z,3Y` or `{ Z: 3, Y: 3 }`. */
  start?: string | ZombieOptions['start'];
  /** Settings whose lists advance together. */
  paired?: readonly string[] | undefined;
}

export const SWEEP_SETTINGS = ['size', 'blocks', 'k', ...CHANCES, 'holdOut', 'cautious', 'start', 'paired'];

/** Stands for the default number of blocks, which depends on the size. */
const USUAL_BLOCKS = -1;

/** One spelling for each start, since a setting's seeds are made from its values. */
function startText(start: ZombieSweepSettings['start'], looks: Looks | undefined): string {
  const counts = startCounts(typeof start === 'string' ? parseStart(start) : start, looks);
  return counts.flatMap(([letter, count]) => (count > 0 ? [`${count}${letter}`] : [])).join(',');
}

/** The checkpoint holds the scenario once for each setting. */
const MAX_LOADED_BYTES = 32 * 2 ** 20;

function settingsOf(given: ZombieSweepSettings, scenario: Scenario | undefined, looks?: Looks): ZombieSetting[] {
  const { rules = defaultRules(looks), grid } = scenario ?? {};
  const blocks = grid ? grid.lines().join('').split('#').length - 1 : USUAL_BLOCKS;
  const list = (
    name: keyof ZombieSweepSettings,
    usual: Value,
    check: (name: string, value: unknown) => Value,
  ): Value[] => (given[name] === undefined ? [usual] : [given[name]].flat().map((value) => check(name, value)));
  const values = {
    size: list('size', grid ? `${grid.rows}x${grid.columns}` : '6x12', (_, size) =>
      Object.values(parseSize(String(size))).join('x'),
    ),
    blocks: list('blocks', blocks, (name, value) => whole(name, value, 0)),
    k: list('k', rules.k, (name, value) => whole(name, value, 1, MAX_K)),
    ...Object.fromEntries(CHANCES.map((name) => [name, list(name, rules[name], chance)])),
    cautious: [resolveRules({ cautious: given.cautious }, rules).cautious],
    start: [startText(given.start, looks)],
    ...((given.holdOut ?? rules.holdOut) !== undefined && {
      holdOut: list('holdOut', rules.holdOut ?? HOLD_OUT, (name, value) => whole(name, value, 1, MAX_HOLD_OUT)),
    }),
  };
  return (combine(values, given.paired) as ZombieSetting[]).map((setting) => {
    if (grid) return setting;
    const blocks = setting.blocks === USUAL_BLOCKS ? undefined : setting.blocks;
    return { ...setting, blocks: resolvePlan({ ...parseSize(setting.size), blocks }).blocks };
  });
}

/** Kinds that do nothing. A user's own code runs only in the workers. */
function idle(looks: Looks): Kinds {
  const nothing = (): void => {};
  const kinds = Object.entries(looks).map(([letter, { role }]) => [
    letter,
    role === 'plant' ? { shoot: nothing } : { move: nothing },
  ]);
  return Object.fromEntries(kinds);
}

/** Sets up one game on the fullest map of each size, so that a hopeless setting is refused before any work. */
function tryMaps(settings: readonly ZombieSetting[], { loaded, kinds }: SweepFiles): void {
  const fullest = new Map([...settings].sort((a, b) => a.blocks - b.blocks).map((setting) => [setting.size, setting]));
  for (const setting of fullest.values())
    new ZombieGame({
      ...gameOptions({ ...setting, ...(loaded && { scenario: loaded.text }) }),
      kinds: kinds && idle(kinds.looks),
      seed: 0,
    });
}

export function zombieSweep(
  given: ZombieSweepSettings,
  size: Size,
  files: SweepFiles = {},
): Experiment<ZombieSweepResult> {
  const { loaded, kinds } = files;
  if (loaded && (given.size ?? given.blocks) !== undefined)
    throw new InputError('a loaded scenario brings its own map, so a size and blocks cannot go with it');
  const holdOut = given.holdOut === undefined ? undefined : Math.min(...[given.holdOut].flat());
  const scenario = loaded && parseScenario(loaded.text, loaded.path, { looks: kinds?.looks, holdOut });
  const settings = settingsOf(given, scenario, kinds?.looks);
  if (loaded && loaded.text.length * settings.length > MAX_LOADED_BYTES)
    throw new InputError(`its size times the number of settings is at most ${byteSize(MAX_LOADED_BYTES)}`, {
      file: loaded.path,
    });
  checkSize(settings.length, size.runs);
  tryMaps(settings, files);
  const report = (summaries: readonly Summary[]): Report => {
    const view = zombieView(summaries, files);
    const table = view.table();
    const played = summaries.filter(({ runs, failed }) => failed < runs);
    return {
      title: loaded ? `Zombie sweep from ${loaded.path}` : 'Zombie sweep',
      blocks: [
        ...(played.length > 1 ? [{ answer: bestText(played, (row) => view.name(row)) }] : []),
        {
          text: `${view.common()}${kinds ? ` The kinds are those of ${kinds.path}.` : ''} Seed ${size.seed}. ${INTERVALS_NOTE}`,
        },
        ...view.chart('plantsWin', 'How often the plants win'),
        ...view.chart('turns', 'How long a game lasts'),
        { table },
        ...steadyNote(summaries, view.measures).map((text) => ({ text })),
        ...seedsNote(
          summaries,
          size.common,
          'Add --common-seeds to give settings the same luck, as "sandtable compare" does for a model.',
        ),
        { label: 'To replay the first run of the first row:', command: table.commands?.[0] ?? '' },
        ...view.failures(),
      ],
    };
  };
  return { ...zombieExperiment(settings, size, report, files), warnings: scenario?.warnings };
}
