import { hold } from '../orders.js';
import type { Field, Order, Piece, Strategy } from '../strategy.js';
import { advance, ambush, desperate, shoot, steps } from './tactics.js';

/** So many pieces at once are more than the tank in base A can stop. */
const WAVE = 4;

/**
 * Leaves little to chance. Ambushers stop Team A's runners. The other tanks shoot its two guarding soldiers,
 * who cannot shoot back. Then the attackers go in together, in waves.
 */
export class Champion implements Strategy {
  private readonly charging = new Set<Piece>();
  /** The enemies in piece order, from the first look. An enemy that was dead by then is undefined. */
  private enemies: (Piece | undefined)[] = [];
  private earlyRunner = false;

  decide(piece: Piece, field: Field): Order {
    if (this.enemies.length === 0)
      for (const enemy of field.enemies) this.enemies[enemy.number + (enemy.kind === 'tank' ? -1 : 2)] = enemy;
    const [, , runningTank] = this.enemies;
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

  /** How far from home a piece lies in ambush; null for an attacker. A runner that is early gets a second tank. */
  private postOf({ kind, number }: Piece): number | null {
    const [tankRuns, soldierRuns] = [this.lives(2), this.lives(7)];
    if (kind === 'soldier') return number === 1 && soldierRuns ? 2 : null;
    if (number === 3) return tankRuns || soldierRuns ? 4 : null;
    return number === 2 && tankRuns && this.earlyRunner ? 2 : null;
  }

  private lives(enemy: number): boolean {
    return this.enemies[enemy]?.alive ?? false;
  }

  private guarded(): boolean {
    return this.lives(3) || this.lives(4);
  }

  /** Soldiers keep a step back from the gate while the guards, who could hit them there, are alive. */
  private gathered(piece: Piece, field: Field): boolean {
    return steps(piece, field.enemyBase) <= (piece.kind === 'soldier' && this.guarded() ? 3 : 2);
  }

  private considerCharging(field: Field): void {
    const attackers = field.friends.filter((friend) => this.postOf(friend) === null && !this.charging.has(friend));
    const ready = attackers.filter((attacker) => this.gathered(attacker, field));
    const tanks = ready.filter(({ kind }) => kind === 'tank');
    const enough = !this.guarded() && (tanks.length >= 2 || ready.length >= WAVE || !this.lives(0));
    const noUseWaiting = ready.length === attackers.length && tanks.every((tank) => field.targets(tank).length === 0);
    if (enough || noUseWaiting || desperate(field)) for (const attacker of ready) this.charging.add(attacker);
  }
}
