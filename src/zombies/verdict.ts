import { counted, grouped } from '../input/show.js';
import type { ZombieOutcome } from './state.js';

/** Who won, and when. */
export function zombieHeadline({ winner, turns, goalsLeft }: ZombieOutcome): string {
  if (winner === 'zombies') return `The zombies win on turn ${grouped(turns)}`;
  const left = `${counted(goalsLeft, 'goal')} left after turn ${grouped(turns)}`;
  return winner === 'plants' ? `The plants win, with ${left}` : `No winner yet, with ${left}`;
}
