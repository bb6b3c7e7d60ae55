import type { EventLog } from './event-log.js';

let games: (() => EventLog)[] | null = null;

/** Does some work, and gives the log of the first game that it began, if it began any. */
export function watchGame(work: () => void): EventLog | undefined {
  const begun: (() => EventLog)[] = [];
  games = begun;
  try {
    work();
  } finally {
    games = null;
  }
  return begun[0]?.();
}

/** Whether a game that begins now must keep a log, whatever its options. Only the first of a run is shown. */
export const isWatched = (): boolean => games?.length === 0;

export function showGame(log: () => EventLog): void {
  if (isWatched()) games?.push(log);
}
