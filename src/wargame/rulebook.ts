import { InputError } from '../input/input-error.js';
import { messageOf } from '../input/show.js';
import { type Identity, rosterOf } from './roster.js';
import { CLASSIC_RULES, rulesWith, type WarRules } from './rules.js';
import type { Cell, PieceKind, Terrain } from './strategy.js';
import { meanOf } from './terrain.js';

/** A set of rules, and what a game works out from them. */
export class Rulebook {
  /** The rules as JSON. Empty for the classic rules, which logs and checkpoints do not spell out. */
  readonly text: string;
  /** Team A, then Team B, each in piece order. */
  readonly roster: readonly Identity[];
  /** How many pieces a team has. */
  readonly size: number;
  /** By shooter and target: the chance of a hit at each distance from 0. */
  private readonly chances: readonly (readonly number[])[];
  private readonly means: Readonly<Record<PieceKind, Readonly<Record<string, number>>>>;

  constructor(readonly rules: WarRules) {
    const text = JSON.stringify(rules);
    this.text = text === JSON.stringify(CLASSIC_RULES) ? '' : text;
    this.roster = rosterOf(rules.army);
    this.size = this.roster.length / 2;
    const chances = (shooter: PieceKind, target: PieceKind): number[] => {
      const [{ min, max }, odds] = [rules.ranges[shooter], rules.odds[shooter][target]];
      return Array.from({ length: max + 1 }, (_, cells) =>
        cells < min ? 0 : odds[Math.min(cells - min, odds.length - 1)],
      );
    };
    this.chances = [
      chances('soldier', 'soldier'),
      chances('soldier', 'tank'),
      chances('tank', 'soldier'),
      chances('tank', 'tank'),
    ];
    const means = (kind: PieceKind): Record<string, number> =>
      Object.fromEntries(Object.entries(rules.crossing).map(([terrain, times]) => [terrain, meanOf(times[kind])]));
    this.means = { soldier: means('soldier'), tank: { ...means('tank'), water: Infinity } };
  }

  /** The chance of a hit on a target that is `dx` columns and `dy` rows away; 0 if it cannot be hit. */
  hitChance(shooter: PieceKind, target: PieceKind, dx: number, dy: number): number {
    if (dx !== 0 && dy !== 0) return 0;
    const chances = this.chances[(shooter === 'tank' ? 2 : 0) + (target === 'tank' ? 1 : 0)];
    const distance = Math.abs(dx + dy);
    return distance < chances.length ? (chances[distance] ?? 0) : 0;
  }

  inRange(shooter: PieceKind, dx: number, dy: number): boolean {
    const { min, max } = this.rules.ranges[shooter];
    return (dx === 0 || dy === 0) && Math.abs(dx + dy) >= min && Math.abs(dx + dy) <= max;
  }

  /** The expected time to leave a cell. */
  meanCrossing(kind: PieceKind, terrain: Terrain): number {
    return (kind === 'tank' ? this.means.tank : this.means.soldier)[terrain];
  }

  /** Whether any of some living pieces can see a cell. */
  inSight(friends: readonly Cell[], { x, y }: Cell): boolean {
    const { sight } = this.rules;
    return sight === null || friends.some((friend) => Math.abs(friend.x - x) + Math.abs(friend.y - y) <= sight);
  }
}

export const CLASSIC = new Rulebook(CLASSIC_RULES);

/** The rulebook of some changes to the classic rules, if there are any. */
export const rulebookOf = (changes: unknown): Rulebook =>
  changes === undefined ? CLASSIC : new Rulebook(rulesWith(changes));

/** Reads rules as a log, a position or a task spells them. */
export function parseRules(text: string, file?: string): Rulebook {
  try {
    return rulebookOf(JSON.parse(text));
  } catch (error) {
    const cause = error instanceof InputError ? messageOf(error) : `the rules are not JSON: ${messageOf(error)}`;
    throw new InputError(cause, { file });
  }
}
