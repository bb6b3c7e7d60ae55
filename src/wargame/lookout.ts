import type { Board } from './board.js';
import { Figure } from './figure.js';
import type { Game } from './game.js';
import { otherTeam } from './geometry.js';
import type { Scene } from './scene.js';
import type { Team } from './strategy.js';

/** A game as one team sees it, under rules that limit sight. An enemy that is out of sight stays as it was last seen. */
export class Lookout implements Scene {
  readonly board: Board;
  /** What is known of each enemy that has been seen, by its place in the roster. */
  readonly known = new Map<number, Figure>();
  private inSight: Figure[] = [];
  private lookedAt = -1;

  constructor(
    private readonly game: Game,
    private readonly team: Team,
  ) {
    this.board = game.board;
  }

  get now(): number {
    return this.game.now;
  }

  living(team: Team): readonly Figure[] {
    return team === this.team ? this.game.living(team) : this.inSight;
  }

  source(team: Team, name: string): () => number {
    return this.game.source(team, name);
  }

  note(text: string): void {
    this.game.note(text);
  }

  /** Brings what is known up to date. Returns false if nothing has changed since the last look. */
  look(): boolean {
    const { game, known } = this;
    if (this.lookedAt === game.changes) return false;
    this.lookedAt = game.changes;
    const { book } = game.board;
    const friends = game.living(this.team);
    for (const figure of this.inSight) Object.assign(figure, { crossedBefore: figure.crossedFor, heading: null });
    this.inSight = [];
    for (const unit of game.units) {
      if (unit.team !== otherTeam(this.team) || !book.inSight(friends, unit)) continue;
      const figure = known.get(unit.index) ?? new Figure(game, book.roster[unit.index]);
      const { x, y, alive, reloading, readyAt, heading, shots, hits, crossedBefore, movingSince } = unit;
      known.set(
        unit.index,
        Object.assign(figure, { x, y, alive, reloading, readyAt, heading, shots, hits, crossedBefore, movingSince }),
      );
      if (alive) this.inSight.push(figure);
    }
    return true;
  }
}

/** What a team can see of a game. */
export const sceneFor = (game: Game, team: Team): Game | Lookout =>
  game.board.book.rules.sight === null ? game : new Lookout(game, team);
