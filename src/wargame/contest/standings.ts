import type { Block } from '../../experiment/report/report.js';
import { counted } from '../../input/show.js';
import type { EntryFacts } from './contest.js';
import type { Standing } from './record.js';

/** A rank that is shared is marked with "=". */
export function rankText({ rank }: { rank: number }, all: readonly { rank: number }[]): string {
  return `${all.filter((other) => other.rank === rank).length > 1 ? '=' : ''}${rank}`;
}

export function flagsOf({ repeatable, identicalTo, sameGamesAs, usesBundled }: EntryFacts): string[] {
  const flags = {
    'not repeatable': !repeatable,
    'identical code': identicalTo.length > 0,
    'same games': sameGamesAs.length > 0,
    'uses a bundled strategy': usesBundled,
  };
  return Object.entries(flags).flatMap(([flag, isSet]) => (isSet ? [flag] : []));
}

type Troubled = Pick<Standing, 'name' | 'error' | 'firstForfeit' | 'forfeits' | 'games'>;

/** `after` says what follows from an entry's being stopped. */
export function problems(ranking: readonly Troubled[], after: string): Block[] {
  const blocks = ranking.flatMap(({ name, error, firstForfeit, forfeits, games }): Block[] => {
    const rest = forfeits === games ? 'All its games count as forfeits.' : after;
    if (error !== null) return [{ text: `${error.startsWith(name) ? error : `${name}: ${error}`}. ${rest}` }];
    return firstForfeit === null
      ? []
      : [{ text: `${name} forfeited ${counted(forfeits, 'game')}. In the first, ${firstForfeit}` }];
  });
  return blocks.length > 0 ? [{ heading: 'Problems' }, ...blocks] : [];
}
