import { combine } from '../../experiment/sweep-values.js';
import type { ZombieSetting } from '../trials/zombies.js';

const upTo = (last: number, first = 1): number[] => Array.from({ length: last - first + 1 }, (_, nth) => first + nth);
const pairs = (count: number): { k: number[]; pp: number[] } => ({
  k: upTo(count),
  pp: upTo(count).map((n) => n / 100),
});

/** The settings of one of the four studies. `pz` replaces the study's own chance of a Z. */
export function studySettings(study: number, pz: number | undefined): ZombieSetting[] {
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
