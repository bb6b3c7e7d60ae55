import type { Trial, TrialContext } from '../../experiment/trial.js';
import { Link } from '../distant/link.js';
import type { GameSetup } from '../game.js';
import { directly, linkTo, through } from '../line-up.js';
import type { StrategyClass, Team } from '../strategy.js';
import { TeamA } from '../team-a.js';
import { bundledStrategy, strategyIn } from './entry.js';

/** Who plays, each by the name of a bundled strategy or the label of a file. Without `against`, it is Team A's plan. */
export type Match = Readonly<{
  strategy: string;
  against?: string;
  board: string;
  /** The text of its rulebook, unless that is the classic one. */
  rules?: string;
  /** Which sides may not use a bundled strategy. */
  withheld?: 'B' | 'AB';
}>;

const WITHHELD =
  '\nit uses a bundled strategy, which this assignment withholds; to look ahead, give a teamB of your own';

/** A link that forfeits once its strategy has asked for a bundled one. */
function withoutBundled(link: Link): Link {
  return Object.create(link, {
    begin: { value: link.begin.bind(link) },
    update: { value: link.update.bind(link) },
    ask: {
      value(piece: number, time: number) {
        const answer = link.ask(piece, time);
        return link.usesBundled ? WITHHELD : answer;
      },
    },
  });
}

/** A link to each side that has to play through one, which is any file and any opponent but Team A's plan. */
export async function linksOf(
  { strategy, against, withheld }: Match,
  context: TrialContext,
): Promise<Partial<Record<Team, Link>>> {
  const load = async (label: string, team: Team): Promise<Link | undefined> => {
    if (!context.files.includes(label)) return undefined;
    const module = await context.load(label);
    const link = module.exports.link instanceof Link ? module.exports.link : linkTo(strategyIn(module));
    return withheld?.includes(team) ? withoutBundled(link) : link;
  };
  const B = await load(strategy, 'B');
  if (against === undefined) return { B };
  return { A: (await load(against, 'A')) ?? linkTo(bundledStrategy(against) as StrategyClass), B };
}

export function seatsOf({ strategy }: Match, { A, B }: Partial<Record<Team, Link>>): GameSetup['seats'] {
  return {
    A: A ? through(A) : directly(TeamA),
    B: B ? through(B) : directly(bundledStrategy(strategy) as StrategyClass),
  };
}

/** Loads a file, which fails unless it exports a strategy. */
export const entryTrial: Trial<true> = async (_setting, context) => {
  await linksOf({ strategy: context.files[0], board: '' }, context);
  return () => true;
};
