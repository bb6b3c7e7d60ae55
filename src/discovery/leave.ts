import { sum } from 'simple-statistics';
import type { Shortage } from './absences.js';
import type { Demand } from './demand.js';
import { WEEK_HOURS } from './hours.js';
import type { Role } from './role.js';
import type { Team } from './staff.js';

/** A model leaves out the absences of a role if they take less than this share of its time. */
const SLIGHT = 0.005;

/** The absences that a model repeats. Drawing them by chance would make them overlap more than planned leave does. */
export interface Leave {
  /** The time after which they come round: a whole number of weeks, in hours. */
  readonly repeat: number;
  /** For each role that has any: its absences, and the share of its time that they take. */
  readonly roles: ReadonlyMap<Role, { readonly absences: readonly Shortage[]; readonly share: number }>;
}

/** The absences of the weeks whose arrivals the model imitates. */
export function leaveOf(teams: readonly Team[], { times }: Demand): Leave {
  const first = 24 * Math.floor(times[0] / 24);
  const repeat = WEEK_HOURS * Math.max(1, Math.round((times[times.length - 1] - first) / WEEK_HOURS));
  const roles = teams
    .flatMap((team) => team.roles)
    .map((role) => {
      const absences = role.shortages
        .map((one) => ({ ...one, from: Math.max(first, one.from), to: Math.min(first + repeat, one.to) }))
        .filter(({ from, to, away }) => away > 0 && role.hours.between(from, to) > 1);
      const missed = sum(absences.map(({ from, to, away }) => away * role.hours.between(from, to)));
      return [role, { absences, share: missed / (role.count * role.hours.between(first, first + repeat)) }] as const;
    });
  return { repeat, roles: new Map(roles.filter(([, { share }]) => share >= SLIGHT)) };
}
