import { median } from 'simple-statistics';
import type { Row } from '../../experiment/plan.js';
import { type Estimate, excludesZero, type Interval, pairedRates, tInterval, wilson } from '../../stats/intervals.js';
import { Moments } from '../../stats/moments.js';
import { type ArenaGame, FORFEITED, RESULTS } from './arena-game.js';
import { type LossCauses, Losses } from './losses.js';

const WIN = RESULTS.indexOf('win');

function intervalOf({ mean, sd, count }: Moments): Interval | null {
  return tInterval(mean ?? 0, sd ?? 0, count);
}

/** How one strategy compares with another, on the same seeds. */
export interface Gap {
  readonly against: string;
  readonly winRate: Estimate & { readonly real: boolean };
  /** Over the games that both won; negative is faster. Null with fewer than two. */
  readonly winSteps: (Estimate & { readonly real: boolean }) | null;
}

/** A strategy's score on one board. */
export interface BoardScore {
  readonly board: string;
  readonly games: number;
  readonly wins: number;
  readonly winRate: number;
  readonly winRateInterval: Interval;
  /** The mean time steps of its wins; null without a win. */
  readonly meanSteps: number | null;
  readonly meanStepsInterval: Interval | null;
}

/** One strategy's results in an arena. */
export interface Standing {
  readonly name: string;
  readonly games: number;
  readonly wins: number;
  readonly losses: number;
  readonly stalemates: number;
  readonly forfeits: number;
  readonly winRate: number;
  readonly winRateInterval: Interval;
  readonly meanWinTime: number | null;
  readonly meanWinTimeInterval: Interval | null;
  /** Null without a win. `distribution` pairs each number of time steps with its wins. */
  readonly winSteps: {
    readonly fewest: number;
    readonly median: number;
    readonly mean: number;
    readonly meanInterval: Interval | null;
    readonly distribution: readonly (readonly [steps: number, wins: number])[];
  } | null;
  readonly boards: readonly BoardScore[];
  readonly lossCauses: LossCauses;
  /** Why it did not load, or was stopped. */
  readonly error: string | null;
  readonly firstForfeit: string | null;
  /** Commands. The typical loss is the one of median length. An entry that did not load has no game to replay. */
  readonly replays: Readonly<Record<'fastestWin' | 'typicalLoss' | 'firstForfeit', string | null>>;
}

/** Every game of one strategy, in three bytes each, since comparing two needs them game by game. They are numbered board by board. */
export class GameRecord {
  private readonly results: Uint8Array;
  private readonly steps: Uint16Array;
  private readonly winTimes = new Moments();
  private readonly losses = new Losses();
  private fastest: number | null = null;
  private firstForfeit: { game: number | null; message: string } | null = null;
  private error: string | null = null;

  constructor(
    readonly name: string,
    private readonly boards: readonly string[],
    private readonly gamesOnEach: number,
  ) {
    this.results = new Uint8Array(boards.length * gamesOnEach);
    this.steps = new Uint16Array(boards.length * gamesOnEach);
  }

  add(game: number, row: Row): void {
    const played: ArenaGame = 'error' in row ? { ...FORFEITED, forfeit: row.error } : (row.outcome as ArenaGame);
    this.results[game] = RESULTS.indexOf(played.result);
    this.steps[game] = played.timeSteps;
    if ('error' in row) this.error ??= row.error;
    if (played.result === 'forfeit')
      this.firstForfeit ??= { game: 'unloaded' in row ? null : game, message: played.forfeit ?? '' };
    if (played.result === 'loss') this.losses.add(this.boards[Math.floor(game / this.gamesOnEach)], played);
    if (played.result !== 'win') return;
    if (played.time < this.winTimes.min) this.fastest = game;
    this.winTimes.add(played.time);
  }

  standing(replay: (game: number) => string): Standing {
    const [wins, losses, stalemates, forfeits] = RESULTS.map((): number[] => []);
    for (const [game, result] of this.results.entries()) [wins, losses, stalemates, forfeits][result].push(game);
    const games = this.results.length;
    const typicalLoss = losses.sort((a, b) => this.steps[a] - this.steps[b])[losses.length >> 1];
    const command = (game: number | null | undefined): string | null =>
      typeof game === 'number' ? replay(game) : null;
    return {
      name: this.name,
      games,
      wins: wins.length,
      losses: losses.length,
      stalemates: stalemates.length,
      forfeits: forfeits.length,
      winRate: wins.length / games,
      winRateInterval: wilson(wins.length, games),
      meanWinTime: this.winTimes.mean,
      meanWinTimeInterval: intervalOf(this.winTimes),
      winSteps: wins.length > 0 ? stepFigures(wins.map((game) => this.steps[game])) : null,
      boards: this.boards.map((board, nth) => this.scoreOn(board, nth)),
      lossCauses: this.losses.causes(),
      error: this.error,
      firstForfeit: this.firstForfeit?.message ?? null,
      replays: {
        fastestWin: command(this.fastest),
        typicalLoss: command(typicalLoss),
        firstForfeit: command(this.firstForfeit?.game),
      },
    };
  }

  private scoreOn(board: string, nth: number): BoardScore {
    const [games, steps] = [this.gamesOnEach, new Moments()];
    for (let game = nth * games; game < (nth + 1) * games; game++)
      if (this.results[game] === WIN) steps.add(this.steps[game]);
    const wins = steps.count;
    const rate = { winRate: wins / games, winRateInterval: wilson(wins, games) };
    return { board, games, wins, ...rate, meanSteps: steps.mean, meanStepsInterval: intervalOf(steps) };
  }

  gapTo(other: GameRecord): Gap {
    const steps = new Moments();
    let [onlyMine, onlyTheirs] = [0, 0];
    this.results.forEach((result, game) => {
      const [mine, theirs] = [result === WIN, other.results[game] === WIN];
      if (mine && theirs) steps.add(this.steps[game] - other.steps[game]);
      else if (mine) onlyMine++;
      else if (theirs) onlyTheirs++;
    });
    const rates = pairedRates(onlyMine, onlyTheirs, this.results.length);
    const interval = intervalOf(steps);
    return {
      against: other.name,
      winRate: { ...rates, real: excludesZero(rates.interval) },
      winSteps: interval && { value: steps.mean as number, interval, real: excludesZero(interval) },
    };
  }
}

function stepFigures(steps: number[]): Standing['winSteps'] {
  const moments = new Moments();
  const counts = new Map<number, number>();
  for (const value of steps) {
    moments.add(value);
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  const distribution = [...counts].sort(([a], [b]) => a - b);
  return {
    fewest: moments.min,
    median: median(steps),
    mean: moments.mean as number,
    meanInterval: intervalOf(moments),
    distribution,
  };
}
