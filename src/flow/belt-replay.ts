import type { Reducer } from '../log/replay.js';
import type { SimulationLog } from '../log/simulation-log.js';
import type { BeltPlan } from '../log/space-events.js';

/** A load on a belt, at some moment. */
export interface Riding {
  readonly load: number;
  /** The id of the process that is being carried. */
  readonly cargo: number;
  readonly length: number;
  /** The position of the load's front, minus the belt's `travel`. It stays constant while the load moves freely. */
  offset: number;
  staying: boolean;
}

/** A belt as of its latest event. */
export interface BeltState {
  readonly plan: BeltPlan;
  time: number;
  running: boolean;
  travel: number;
  /** The loads in order, with the furthest along first. On a loop the order is cyclic. */
  readonly loads: Riding[];
  stays: number;
}

export type Belts = Map<string, BeltState>;

export const copyOfBelt = (belt: BeltState): BeltState => ({ ...belt, loads: belt.loads.map((load) => ({ ...load })) });

/** On a loop, wraps a distance into the range from `least` to one lap more. Otherwise the distance is unchanged. */
function forward({ loop, length }: BeltPlan, distance: number, least: number): number {
  return loop ? distance - length * Math.floor((distance - least) / length) : distance;
}

/** Advances a belt to a time before its next event. Each load moves with the belt, unless the load ahead blocks it. */
export function runBelt(belt: BeltState, time: number): void {
  const { loads, plan } = belt;
  const run = belt.running ? (time - belt.time) * plan.speed : 0;
  belt.time = time;
  belt.travel += run;
  if (belt.stays === 0 || run === 0) return;
  const first = plan.loop ? loads.findIndex(({ staying }) => staying) : 0;
  let [tail, moved] = [Number.NaN, Infinity];
  for (let nth = 0; nth < loads.length; nth++) {
    const load = loads[(first + nth) % loads.length];
    const gap = nth === 0 ? Infinity : forward(plan, tail - load.offset, -load.length / 2);
    moved = load.staying ? 0 : Math.min(run, Math.max(0, gap) + moved);
    tail = load.offset - load.length;
    load.offset -= run - moved;
  }
}

/** The distance of a load's front from the start of its belt. */
export const frontOf = ({ plan, travel }: BeltState, { offset }: Riding): number => forward(plan, offset + travel, 0);

function placeFor(belt: BeltState, position: number, length: number): number {
  const { loads, plan, travel } = belt;
  const past = ({ offset }: Riding): number => forward(plan, offset + travel - position, -length / 2);
  if (!plan.loop) return loads.findLastIndex((load) => past(load) > -length / 2) + 1;
  return loads.reduce((best, load, nth) => (past(load) < past(loads[best]) ? nth : best), 0) + 1;
}

export const beltReducer: Reducer<SimulationLog, Belts> = {
  start: () => new Map(),
  apply(belts, event) {
    if (event.type === 'belt')
      belts.set(event.name, { plan: event, time: event.t, running: false, travel: 0, loads: [], stays: 0 });
    if (!('belt' in event)) return;
    const belt = belts.get(event.belt) as BeltState;
    const { loads, plan } = belt;
    runBelt(belt, event.t);
    if (event.type === 'motor') {
      belt.running = event.running;
      return;
    }
    const [, position] = plan.stops.find(([name]) => name === event.stop) as [string, number];
    const offset = position - belt.travel;
    if (event.type === 'board') {
      const { load, cargo, length } = event;
      loads.splice(placeFor(belt, position, length), 0, { load, cargo, length, offset, staying: false });
      return;
    }
    const nth = loads.findIndex(({ load }) => load === event.load);
    belt.stays += Number(event.act === 'stay') - Number(loads[nth].staying);
    if (event.act === 'off') loads.splice(nth, 1);
    else Object.assign(loads[nth], { offset, staying: event.act === 'stay' });
  },
  copy: (belts) => new Map([...belts].map(([name, belt]) => [name, copyOfBelt(belt)])),
};
