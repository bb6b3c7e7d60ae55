import type { ZombieLog } from './events.js';

export type Population = 'zombies' | 'plants' | 'goals';

/** How many of each there are at the start of a log (index 0), and after each of its turns. */
export function populationsOf({ header, events }: ZombieLog): Record<Population, number[]> {
  const { turn, order, countdowns, map } = header.start;
  const series: Record<Population, number[]> = { zombies: [], plants: [], goals: [] };
  const now = { zombies: order.length, plants: countdowns.length, goals: map.join('').split('G').length - 1 };
  const fillTo = (length: number): void => {
    while (series.goals.length < length) {
      for (const name of ['zombies', 'plants', 'goals'] as const) series[name].push(now[name]);
    }
  };
  for (const event of events) {
    fillTo(event.t - turn + (event.type === 'result' ? 1 : 0));
    if (event.type === 'spawn')
      now[event.kind === 'P' || header.settings.kinds?.[event.kind]?.role === 'plant' ? 'plants' : 'zombies']++;
    if (event.type === 'shot' || event.type === 'capture') now.zombies--;
    if (event.type === 'capture') now.goals--;
    if (event.type === 'eat') now.plants--;
  }
  return series;
}
