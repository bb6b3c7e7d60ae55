import { splitValues } from '../../experiment/sweep-values.js';
import { sweepZombies, type ZombieSweepOptions } from '../../node/experiments/zombies.js';
import { parseSize, parseStart } from '../../zombies/setting-text.js';
import { CHANCES, MAX_HOLD_OUT, MAX_K } from '../../zombies/settings.js';
import { type ExperimentFlags, runAndPrint } from '../experiment-command.js';
import { chanceFlag, namesFlag, wholeFlag } from '../flag-values.js';
import type { SettingFlags } from '../zombie-flags.js';

type SweepFlags = SettingFlags &
  ExperimentFlags & { runs: string; paired?: string; load?: string; commonSeeds?: boolean };

export async function zombiesSweep(flags: SweepFlags): Promise<void> {
  const list = <T>(
    name: keyof SettingFlags,
    parse: (flag: string, text: string) => T,
    flag = `--${name}`,
  ): T[] | undefined => {
    const text = flags[name];
    return typeof text === 'string' ? splitValues(flag, text).map((one) => parse(flag, one)) : undefined;
  };
  const settings: ZombieSweepOptions = {
    size: list('size', (flag, text) => Object.values(parseSize(text, flag)).join('x')),
    blocks: list('blocks', (flag, text) => wholeFlag(flag, text, 0)),
    k: list('k', (flag, text) => wholeFlag(flag, text, 1, MAX_K)),
    ...Object.fromEntries(CHANCES.map((name) => [name, list(name, chanceFlag)])),
    holdOut: list('holdOut', (flag, text) => wholeFlag(flag, text, 1, MAX_HOLD_OUT), '--hold-out'),
    kinds: flags.kinds,
    load: flags.load,
    commonSeeds: flags.commonSeeds,
    cautious: flags.cautious,
    start: flags.start === undefined ? undefined : parseStart(flags.start, '--start'),
    paired: namesFlag(flags.paired?.toLowerCase().replace(/hold-?out/, 'holdOut')),
    runs: wholeFlag('--runs', flags.runs, 1),
  };
  await runAndPrint(flags, (options, observer) => sweepZombies({ ...settings, ...options }, observer));
}
