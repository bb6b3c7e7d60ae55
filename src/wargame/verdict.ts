import { counted } from '../input/show.js';
import { otherTeam } from './geometry.js';
import type { Outcome } from './result.js';

/** Who won, and in how many time steps. */
export function headline({ winner, reason, timeSteps }: Outcome): string {
  const steps = counted(timeSteps, 'time step');
  if (winner === null) return `Stalemate after ${steps}`;
  return reason === 'forfeit' ? `Team ${winner} wins by forfeit after ${steps}` : `Team ${winner} wins in ${steps}`;
}

/** Why the game ended, as a sentence. */
export function explanation({ winner, reason, time, forfeit }: Outcome): string {
  const when = `time ${Number(time.toFixed(2))}`;
  if (forfeit) {
    const where = forfeit.location === null ? '' : ` (${forfeit.location})`;
    return `${forfeit.piece} forfeited at ${when}${where}: ${forfeit.message}`;
  }
  if (winner !== null) return `It reached base ${otherTeam(winner)} at ${when}.`;
  if (reason === 'time-limit') return 'The time limit was reached.';
  return reason === 'order-limit' ? 'The limit of 1,000,000 orders was reached.' : 'Every piece is holding still.';
}
