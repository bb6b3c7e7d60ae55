import { hold } from '../orders.js';
import type { Field, Order, Piece, Strategy } from '../strategy.js';
import { advance, ambush, desperate, shoot, steps } from './tactics.js';

/** So many pieces at once are more than the tank in base A can stop. */
const WAVE = 4;

/** The pieces of Team A's plan that matter to it. */
const WATCHED = [
  ['tank', 1],
  ['tank', 3],
  ['soldier', 1],
  ['soldier', 2],
  ['soldier', 5],
] as const;
const [BASE_TANK, RUNNING_TANK, FIRST_GUARD, SECOND_GUARD, RUNNING_SOLDIER] = WATCHED.keys();

/**
 * Leaves little to chance. Ambushers stop Team A's runners. The other tanks shoot its two guarding soldiers,
 * who cannot shoot back. Then the attackers go in together, in waves.
 */
export class Champion implements Strategy {
  private readonly charging = new Set<Piece>();
  /** What is known of each of the `WATCHED`. One that has never been seen is undefined. */
  private readonly enemies: (Piece | undefined)[] = [];
  /** Which of them could be alive unseen. Null until the first look. */
  private unseen: readonly boolean[] | null = null;
  private isFoggy = false;
  private earlyRunner = false;

  decide(piece: Piece, field: Field): Order {
    if (this.unseen === null || this.isFoggy) this.look(field);
    const runningTank = this.enemies[RUNNING_TANK];
    this.earlyRunner ||= (runningTank?.y ?? 0) > field.height / 2 && field.time < 1.6 * field.height;

    const post = this.postOf(piece);
    if (post !== null) return ambush(piece, field, post);
    if (!this.charging.has(piece)) {
      if (!this.gathered(piece, field)) return advance(piece, field);
      this.considerCharging(field);
    }
    if (!this.charging.has(piece)) return shoot(piece, field) ?? hold();
    return (piece.kind === 'soldier' && shoot(piece, field)) || advance(piece, field);
  }

  private look({ enemies, rules: { army, sight } }: Field): void {
    this.isFoggy = sight !== null;
    this.unseen ??= WATCHED.map(([kind, number]) => this.isFoggy && number <= army[`${kind}s`]);
    for (const enemy of enemies) {
      const nth = WATCHED.findIndex(([kind, number]) => enemy.kind === kind && enemy.number === number);
      if (nth >= 0) this.enemies[nth] = enemy;
    }
  }

  /** How far from home a piece lies in ambush; null for an attacker. A runner that is early gets a second tank. */
  private postOf({ kind, number }: Piece): number | null {
    const [tankRuns, soldierRuns] = [this.lives(RUNNING_TANK), this.lives(RUNNING_SOLDIER)];
    if (kind === 'soldier') return number === 1 && soldierRuns ? 2 : null;
    if (number === 3) return tankRuns || soldierRuns ? 4 : null;
    return number === 2 && tankRuns && this.earlyRunner ? 2 : null;
  }

  private lives(enemy: number): boolean {
    return this.enemies[enemy]?.alive ?? this.unseen?.[enemy] === true;
  }

  private guarded(): boolean {
    return this.lives(FIRST_GUARD) || this.lives(SECOND_GUARD);
  }

  /** Soldiers keep a step back from the gate while the guards, who could hit them there, are alive. */
  private gathered(piece: Piece, field: Field): boolean {
    return steps(piece, field.enemyBase) <= (piece.kind === 'soldier' && this.guarded() ? 3 : 2);
  }

  private considerCharging(field: Field): void {
    const attackers = field.friends.filter((friend) => this.postOf(friend) === null && !this.charging.has(friend));
    const ready = attackers.filter((attacker) => this.gathered(attacker, field));
    const tanks = ready.filter(({ kind }) => kind === 'tank');
    const enough = !this.guarded() && (tanks.length >= 2 || ready.length >= WAVE || !this.lives(BASE_TANK));
    const noUseWaiting = ready.length === attackers.length && tanks.every((tank) => field.targets(tank).length === 0);
    if (enough || noUseWaiting || desperate(field)) for (const attacker of ready) this.charging.add(attacker);
  }
}
