import type { Failure, Row } from '../../experiment/plan.js';
import type { Team } from '../strategy.js';
import { type ArenaGame, FORFEITED, RESULTS } from './arena-game.js';
import type { Entry } from './contest.js';
import { Fingerprint } from './fingerprint.js';

const [WIN, LOSS, STALEMATE, FORFEIT] = RESULTS.keys();
/** Besides the results of Team B: it won because Team A forfeited. */
const WALKOVER = RESULTS.length;
/** For Team A, by the code for Team B. */
const OPPOSITE = [LOSS, WIN, STALEMATE, WIN, FORFEIT];

/** One side of a fixture. */
export interface Appearance {
  readonly fixture: Fixture;
  readonly team: Team;
}

/** The games of two entries on one board, with each on a given side. */
export class Fixture {
  /** How many games were really played. */
  played = 0;
  /** Neither side could play at all, so both forfeit. */
  void = false;
  /** Whether a side did not load, so that there is no game to replay. */
  unloaded = false;
  /** Why each side was stopped, and why it first forfeited. */
  readonly errors: Partial<Record<Team, string>> = {};
  readonly forfeits: Partial<Record<Team, string>> = {};
  readonly fingerprint = new Fingerprint();
  private readonly codes: Uint8Array;

  constructor(
    readonly sides: Readonly<Record<Team, Entry>>,
    readonly heat: number,
    readonly games: number,
  ) {
    this.codes = new Uint8Array(games);
  }

  add(game: number, row: Row): void {
    const { result, forfeit } = 'error' in row ? this.failed(row) : (row.outcome as ArenaGame);
    const loser = result === 'win' ? 'A' : 'B';
    this.fingerprint.add(row);
    this.unloaded ||= 'unloaded' in row;
    if ('error' in row) this.errors[loser] ??= row.error;
    else this.played++;
    if (forfeit !== null) this.forfeits[loser] ??= forfeit;
    this.codes[game] = forfeit !== null && loser === 'A' ? WALKOVER : RESULTS.indexOf(result);
  }

  /** A game that could not be played is a forfeit of the side that is to blame. */
  failed({ error, file }: Failure): ArenaGame {
    const { A, B } = this.sides;
    // If no file is named, it is the side that is known to be unusable, or else the only one that is a file.
    const suspect =
      [B, A].find(({ unusable }) => unusable !== undefined) ?? [B, A].find(({ hash }) => hash !== undefined);
    const blamesA = (file ?? suspect?.path) === A.path;
    return { ...FORFEITED, result: blamesA && !this.void ? 'win' : 'forfeit', forfeit: error };
  }

  /** An index in RESULTS. */
  resultFor(team: Team, game: number): number {
    const code = this.codes[game];
    if (this.void) return FORFEIT;
    return team === 'A' ? OPPOSITE[code] : code === WALKOVER ? WIN : code;
  }

  pointsFor(team: Team, game: number): number {
    const result = this.resultFor(team, game);
    return result === STALEMATE || this.void ? 0.5 : Number(result === WIN);
  }

  points(team: Team): number {
    return this.codes.reduce((sum, _, game) => sum + this.pointsFor(team, game), 0);
  }

  /** −1 if there is none. */
  firstDefeat(team: Team): number {
    return this.codes.findIndex((_, game) => this.pointsFor(team, game) === 0);
  }
}
