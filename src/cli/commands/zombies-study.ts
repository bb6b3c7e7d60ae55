import type { Block } from '../../experiment/report/report.js';
import { INTERVALS_NOTE } from '../../experiment/report/sweep-view.js';
import { catalogue } from '../catalogue.js';
import { type ExperimentFlags, runAndPrint } from '../experiment-command.js';
import { wholeFlag } from '../flag-values.js';
import { groupBy } from '../studies/comparisons.js';
import { blocksStudy, gridStudy, pairsStudy, sizeStudy } from '../studies/findings.js';
import { studySettings } from '../studies/settings.js';
import { zombieExperiment, zombieView } from '../zombie-experiment.js';
import { chanceFlag } from '../zombie-flags.js';

const FINDINGS = [pairsStudy, blocksStudy, sizeStudy, gridStudy];
const METHOD =
  "A difference is in percentage points of the plants' win rate, with Newcombe's interval; each is judged on its own.";

export async function zombiesStudy(
  numbers: string[],
  flags: ExperimentFlags & { runs: string; pz?: string },
): Promise<void> {
  const asked = numbers
    .flatMap((text) => text.split(','))
    .map((text) => wholeFlag('A study', text, 1, FINDINGS.length));
  const studies = [1, 2, 3, 4].filter((study) => asked.length === 0 || asked.includes(study));
  const pz = flags.pz === undefined ? undefined : chanceFlag('--pz', flags.pz);
  const settings = studies.flatMap((study) => studySettings(study, pz));
  const experiment = zombieExperiment(settings, flags, (summaries, seed) => {
    const rows = groupBy(summaries, 'study');
    const complete = summaries.every(({ runs, failed }) => failed < runs);
    const findings = (): Block[] =>
      studies.flatMap((study) => FINDINGS[study - 1](rows.get(String(study)) ?? [], rows.get('2') ?? []));
    return {
      title: 'Zombie studies',
      blocks: [
        { text: `Seed ${seed}. ${INTERVALS_NOTE} ${METHOD}` },
        ...(complete ? findings() : [{ text: 'Every run of some settings failed, so there are no findings.' }]),
        ...zombieView(summaries).failures(),
      ],
    };
  });
  await runAndPrint(experiment, catalogue(), flags);
}
