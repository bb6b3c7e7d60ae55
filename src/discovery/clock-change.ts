import type { Role } from './role.js';

/** Each of the two sets of days has at least this many, and shares at most this part of them with the other. */
const [LEAST_DAYS, MOST_SHARED] = [8, 0.1];

/**
 * A log in UTC moves by an hour when the clocks change, so its working day looks an hour too long. The sign of that is
 * that some days use its first hour, and only other days its last.
 */
function movesByAnHour({ tasks, hours }: Role): boolean {
  const [early, late] = [-1, 1].map((step) => {
    const atEdge = tasks.filter(
      ({ start }) => hours.isOpen(start) && !hours.isOpen(start + step) && !hours.isOpen(start + 3 * step),
    );
    return new Set(atEdge.map(({ start }) => Math.floor(start / 24)));
  });
  const [fewer, more] = early.size < late.size ? [early, late] : [late, early];
  const [first, last] = [Math.min(...fewer), Math.max(...fewer)];
  const shared = [...fewer].filter((day) => more.has(day)).length;
  const days = new Set(tasks.map(({ start }) => Math.floor(start / 24)));
  const isSeason = 3 * fewer.size > [...days].filter((day) => day >= first && day <= last).length;
  return fewer.size >= LEAST_DAYS && shared <= MOST_SHARED * fewer.size && isSeason;
}

export function clockChangeWarnings(roles: readonly Role[]): string[] {
  if (!roles.some(movesByAnHour)) return [];
  return [
    'The working day moves by an hour within the log, as it does in UTC when the clocks change. That makes the hours and the work too long. If its times have offsets, give the local --zone, such as Europe/Paris.',
  ];
}
