import TinyQueue from 'tinyqueue';
import type { Proposer } from './proposal.js';
import { type Prospect, ranked } from './ranking.js';
import type { Candidate, Trials } from './trials.js';

/** The walk gives up after this share of the budget, or this many settings if fewer, without an improvement. */
const [PATIENCE_SHARE, MOST_PATIENCE] = [0.3, 3000];

/**
 * A local search from neighbour to neighbour, for a deterministic model. The best rota can lie many steps away, past
 * rotas that cost the same or just miss a requirement. So each round explores around two settings: the best that meets
 * the requirements, and the nearest miss that would be better. Returns the best settings seen.
 */
export function* walk(trials: Trials): Proposer<Candidate[]> {
  type Place = Prospect & { readonly order: number };
  const costOf = ({ scores }: Prospect): number => scores[0].mean;
  // On a tie the latest setting comes first, so that the walk moves from a plateau's middle to its edge.
  const meeting = new TinyQueue<Place>([], (a, b) => costOf(a) - costOf(b) || b.order - a.order);
  const missing = new TinyQueue<Place>([], (a, b) => a.miss - b.miss || costOf(b) - costOf(a) || b.order - a.order);
  const patience = Math.min(MOST_PATIENCE, PATIENCE_SHARE * trials.left);
  let [least, order, improvedAt] = [Infinity, 0, trials.spent];
  const admit = (candidates: readonly Candidate[]): void => {
    for (const prospect of ranked(trials, candidates).reverse()) {
      (prospect.miss > 0 ? missing : meeting).push({ ...prospect, order: order++ });
      if (prospect.miss === 0 && costOf(prospect) < least) [least, improvedAt] = [costOf(prospect), trials.spent];
    }
  };
  admit(trials.tried.filter(({ heat }) => heat === 0));
  while (trials.isExact && trials.spent - improvedAt < patience && meeting.length + missing.length > 0) {
    while (missing.length > 0 && costOf(missing.peek() as Place) >= least) missing.pop();
    const places = [meeting.pop(), missing.pop()].filter((place) => place !== undefined);
    const neighbours = places.flatMap((place) => {
      const most = Math.max(least, costOf(place));
      const near = trials.space.neighbours(place.candidate.point).map((point) => trials.at(point));
      return near.filter(
        (one) =>
          one.runs === 0 && !trials.isBarred(one) && !(Number(trials.knownCost(one)) > most + 1e-7 * Math.abs(most)),
      );
    });
    const candidates = [...new Set(neighbours)];
    if (candidates.length > 0 && !(yield { candidates, runs: 1 })) break;
    admit(candidates);
  }
  return ranked(
    trials,
    trials.tried.filter(({ heat }) => heat === 0),
  )
    .filter((one, nth) => nth === 0 || (one.miss === 0 && costOf(one) === least))
    .map(({ candidate }) => candidate);
}
