import type { Draws } from '../../random/draws.js';
import { MAX_SETTINGS } from '../plan.js';
import type { Proposer } from './proposal.js';
import { Search } from './search.js';
import { type Selected, Selection } from './selection.js';
import type { Point } from './space.js';
import { FIRST_RUNS, type Trials } from './trials.js';
import { walk } from './walk.js';

const MOST_PILOTS = 10;
/** A model counts as deterministic once this many settings have run without drawing a random number. */
const EXACT_PILOTS = 3;

/** The optimiser's result. */
export interface Optimum extends Selected {
  /** Whether there were too many settings to try them all, so that a search was used. */
  readonly searched: boolean;
}

/** Runs settings until one works, to learn which criteria are measures, and whether the model draws random numbers. */
function* pilot(trials: Trials, points: readonly Point[]): Proposer<void> {
  for (const candidate of new Set(points.map((point) => trials.at(point)))) {
    if (!(yield { candidates: [candidate], runs: 1 })) break;
    yield { candidates: [candidate] };
    if (trials.hasWorked(candidate) && !(trials.isExact && trials.tried.length < EXACT_PILOTS)) break;
  }
  trials.learnCriteria();
}

/** Proposes the runs that find the best setting: a search if there are too many to try, and then a selection. */
export function* optimiser(trials: Trials, random: Draws, start: Point | undefined): Proposer<Optimum> {
  const { space, left } = trials;
  const pilots = Array.from({ length: MOST_PILOTS }, () =>
    space.axes.map(({ steps }) => Math.floor(random.next() * steps.length)),
  );
  yield* pilot(trials, start ? [start, ...pilots] : pilots);
  const affordable = trials.isExact ? left : Math.max(left / 3, Math.min(left, 200)) / FIRST_RUNS;
  const searched = space.size > Math.min(MAX_SETTINGS, affordable);
  const candidates = searched
    ? yield* new Search(trials, random, start).run()
    : space.all().map((point) => trials.at(point));
  if (searched && trials.isExact) {
    yield { candidates };
    candidates.push(...(yield* walk(trials)));
  }
  if (start) candidates.push(trials.at(start));
  // A search ends close to the requirements' limits, so keep some runs for checking a fallback on fresh seeds.
  if (searched && trials.isCostKnown) trials.holdBack(Math.floor(Math.min(200, left / 50)));
  return { ...(yield* new Selection(trials, candidates).run()), searched };
}
