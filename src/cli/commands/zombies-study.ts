import { studyZombies } from '../../node/experiments/zombies.js';
import { STUDIES } from '../../zombies/studies/study.js';
import { type ExperimentFlags, runAndPrint } from '../experiment-command.js';
import { chanceFlag, wholeFlag } from '../flag-values.js';

export async function zombiesStudy(
  texts: string[],
  flags: ExperimentFlags & { runs: string; pz?: string },
): Promise<void> {
  const numbers = texts.flatMap((text) => text.split(',')).map((text) => wholeFlag('A study', text, 1, STUDIES.length));
  const pz = flags.pz === undefined ? undefined : chanceFlag('--pz', flags.pz);
  const runs = wholeFlag('--runs', flags.runs, 1);
  await runAndPrint(flags, (options, observer) => studyZombies({ numbers, pz }, { ...options, runs }, observer));
}
