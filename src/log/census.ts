import type { Reducer } from './replay.js';
import type { Activity, SimulationLog } from './simulation-log.js';

/** What the living processes are doing at one moment. */
export interface ActivityCounts {
  readonly activities: Map<number, Activity>;
  readonly counts: Record<Activity, number>;
}

export const censusReducer: Reducer<SimulationLog, ActivityCounts> = {
  start: () => ({ activities: new Map(), counts: { holding: 0, waiting: 0, service: 0 } }),
  apply({ activities, counts }, event) {
    if (event.type !== 'wait' && event.type !== 'end') return;
    const before = activities.get(event.id);
    if (before) counts[before]--;
    activities.delete(event.id);
    if (event.type === 'end') return;
    activities.set(event.id, event.activity);
    counts[event.activity]++;
  },
  copy: ({ activities, counts }) => ({ activities: new Map(activities), counts: { ...counts } }),
};
