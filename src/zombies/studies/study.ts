import type { Experiment } from '../../experiment/experiment.js';
import type { Size } from '../../experiment/plan.js';
import type { Block } from '../../experiment/report/report.js';
import { INTERVALS_NOTE } from '../../experiment/report/sweep-view.js';
import { combine } from '../../experiment/sweep-values.js';
import { groupBy } from './comparisons.js';
import { blocksStudy, gridStudy, pairsStudy, sizeStudy } from './findings.js';
import type { ZombieSetting } from './trial.js';
import { type ZombieSweepResult, zombieExperiment, zombieView } from './zombie-experiment.js';

const FINDINGS = [pairsStudy, blocksStudy, sizeStudy, gridStudy];
const METHOD =
  "A difference is in percentage points of the plants' win rate, with Newcombe's interval; each is judged on its own.";

export const STUDIES = FINDINGS.map((_, nth) => nth + 1);

export interface Studies {
  /** Which to run, counted from 1. None means all. */
  readonly numbers: readonly number[];
  /** Replaces each study's own chance of a Z. */
  readonly pz: number | undefined;
}

const upTo = (last: number, first = 1): number[] => Array.from({ length: last - first + 1 }, (_, nth) => first + nth);
const pairs = (count: number): { k: number[]; pp: number[] } => ({
  k: upTo(count),
  pp: upTo(count).map((n) => n / 100),
});

function studySettings(study: number, pz: number | undefined): ZombieSetting[] {
  const overBlocks = study === 2 || study === 3;
  const values = {
    study: [study],
    size: study === 3 ? ['6x18', '12x12'] : ['6x12'],
    blocks: overBlocks ? upTo(20, 0) : [10],
    ...pairs(overBlocks ? 4 : 9),
    pz: [pz ?? (overBlocks ? 0.01 : 0.1)],
    py: [0.05],
    pr: [0],
    cautious: [false],
    start: [''],
  };
  return combine(values, study === 4 ? [] : ['k', 'pp']) as ZombieSetting[];
}

export function zombieStudy({ numbers, pz }: Studies, size: Size): Experiment<ZombieSweepResult> {
  const studies = STUDIES.filter((study) => numbers.length === 0 || numbers.includes(study));
  const settings = studies.flatMap((study) => studySettings(study, pz));
  return zombieExperiment(settings, size, (summaries) => {
    const rows = groupBy(summaries, 'study');
    const complete = summaries.every(({ runs, failed }) => failed < runs);
    const findings = (): Block[] =>
      studies.flatMap((study) => FINDINGS[study - 1](rows.get(String(study)) ?? [], rows.get('2') ?? []));
    return {
      title: 'Zombie studies',
      blocks: [
        { text: `Seed ${size.seed}. ${INTERVALS_NOTE} ${METHOD}` },
        ...(complete ? findings() : [{ text: 'Every run of some settings failed, so there are no findings.' }]),
        ...zombieView(summaries).failures(),
      ],
    };
  });
}
