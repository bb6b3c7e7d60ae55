import type { Value } from '../../experiment/plan.js';
import { INTERVALS_NOTE } from '../../experiment/report/sweep-view.js';
import { combine, splitValues } from '../../experiment/sweep-values.js';
import { CHANCES, DEFAULT_RULES, MAX_K, resolvePlan } from '../../zombies/settings.js';
import { ZombieGame } from '../../zombies/zombie-game.js';
import { catalogue } from '../catalogue.js';
import { type ExperimentFlags, runAndPrint } from '../experiment-command.js';
import { wholeFlag } from '../flag-values.js';
import { gameOptions, type ZombieSetting } from '../trials/zombies.js';
import { zombieExperiment, zombieView } from '../zombie-experiment.js';
import { chanceFlag, parseSize, parseStart, type SettingFlags } from '../zombie-flags.js';

type SweepFlags = SettingFlags & ExperimentFlags & { runs: string; paired?: string };

/** Stands for the default number of blocks, which depends on the size. */
const USUAL_BLOCKS = -1;

function settingsOf(flags: SweepFlags): ZombieSetting[] {
  const list = (name: keyof SettingFlags, usual: Value, parse: (flag: string, text: string) => Value): Value[] => {
    const text = flags[name];
    return typeof text === 'string' ? splitValues(`--${name}`, text).map((one) => parse(`--${name}`, one)) : [usual];
  };
  const start = Object.entries(flags.start === undefined ? {} : parseStart(flags.start)).filter(([, count]) => count);
  const values = {
    size: list('size', '6x12', (_, text) => Object.values(parseSize(text)).join('x')),
    blocks: list('blocks', USUAL_BLOCKS, (flag, text) => wholeFlag(flag, text, 0)),
    k: list('k', DEFAULT_RULES.k, (flag, text) => wholeFlag(flag, text, 1, MAX_K)),
    ...Object.fromEntries(CHANCES.map((name) => [name, list(name, DEFAULT_RULES[name], chanceFlag)])),
    cautious: [flags.cautious ?? false],
    start: [start.map(([kind, count]) => `${count}${kind}`).join(',')],
  };
  const paired = flags.paired?.split(',').map((name) => name.trim().toLowerCase());
  return (combine(values, paired) as ZombieSetting[]).map((setting) => {
    const blocks = setting.blocks === USUAL_BLOCKS ? undefined : setting.blocks;
    return { ...setting, blocks: resolvePlan({ ...parseSize(setting.size), blocks }).blocks };
  });
}

/** Sets up one game on the fullest map of each size, so that a hopeless setting is refused before any work. */
function tryMaps(settings: readonly ZombieSetting[]): void {
  const fullest = new Map([...settings].sort((a, b) => a.blocks - b.blocks).map((setting) => [setting.size, setting]));
  for (const setting of fullest.values()) new ZombieGame({ ...gameOptions(setting), seed: 0 });
}

export async function zombiesSweep(flags: SweepFlags): Promise<void> {
  const settings = settingsOf(flags);
  tryMaps(settings);
  const experiment = zombieExperiment(settings, flags, (summaries, seed) => {
    const view = zombieView(summaries);
    const table = view.table();
    return {
      title: 'Zombie sweep',
      blocks: [
        { text: `${view.common()} Seed ${seed}. ${INTERVALS_NOTE}` },
        ...view.chart('plantsWin', 'How often the plants win'),
        ...view.chart('turns', 'How long a game lasts'),
        { table },
        { label: 'To replay the first run of the first row:', command: table.commands?.[0] ?? '' },
        ...view.failures(),
      ],
    };
  });
  await runAndPrint(experiment, catalogue(), flags);
}
