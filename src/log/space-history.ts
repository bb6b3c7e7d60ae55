import * as v from 'valibot';
import { countNumber, finiteNumber } from './read-log.js';
import { MAX_SITE_PLACES, MAX_VEHICLES, type SpaceEvent } from './space-events.js';

export type EventOf<Type> = Extract<SpaceEvent, { type: Type }>;

/** The sites, fleets and conveyors of a log, by name. */
export interface Spaces {
  readonly sites: Map<string, EventOf<'site'> & { readonly numbers: ReadonlyMap<string, number> }>;
  readonly fleets: Map<string, EventOf<'fleet'>>;
  /** `loads` has the numbers of those that are on it. */
  readonly belts: Map<string, EventOf<'belt'> & { readonly loads: Set<number> }>;
}

const [text, size] = [v.string(), v.pipe(finiteNumber, v.minValue(0))];
const above0 = v.pipe(finiteNumber, v.gtValue(0));
const [id, vehicle, load] = [countNumber, countNumber, countNumber];

export const SPACE_EVENTS = {
  site: v.object({
    name: text,
    places: v.pipe(
      v.array(v.union([v.strictTuple([text]), v.strictTuple([text, finiteNumber, finiteNumber])])),
      v.minLength(1),
      v.maxLength(MAX_SITE_PLACES),
    ),
    paths: v.array(v.strictTuple([countNumber, countNumber, size, v.boolean()])),
    distances: v.array(v.strictTuple([countNumber, countNumber, size])),
  }),
  fleet: v.object({ name: text, site: text, count: v.pipe(countNumber, v.maxValue(MAX_VEHICLES)), home: text }),
  belt: v.object({
    name: text,
    length: above0,
    speed: above0,
    loop: v.boolean(),
    accumulating: v.boolean(),
    stops: v.array(v.strictTuple([text, size])),
  }),
  walk: v.object({ id, site: text, from: text, to: text, until: finiteNumber }),
  stand: v.object({ id }),
  call: v.object({ id, by: text, from: text, to: text }),
  trip: v.object({
    fleet: text,
    vehicle,
    cargo: v.nullable(id),
    start: text,
    from: text,
    to: text,
    empty: size,
    load: size,
    loaded: size,
    unload: size,
    done: size,
  }),
  halt: v.object({ fleet: text, vehicle }),
  board: v.object({ belt: text, load, cargo: id, stop: text, length: above0 }),
  load: v.object({ belt: text, load, stop: text, act: v.picklist(['stay', 'go', 'off']) }),
  motor: v.object({ belt: text, running: v.boolean() }),
};

export const isSpaceEvent = (event: { type: string }): event is SpaceEvent => Object.hasOwn(SPACE_EVENTS, event.type);

function known<Value>(all: ReadonlyMap<string, Value> | undefined, name: string): Value {
  const found = all?.get(name);
  if (found === undefined) throw new Error(`the log has not told of ${name}`);
  return found;
}

/** Throws if an event names something that the log has not told of. `processes` is how many have started. */
export function addSpaceEvent({ sites, fleets, belts }: Spaces, event: SpaceEvent, processes: number): void {
  const checkPlaces = (site: string, ...places: string[]): unknown =>
    places.map((place) => known(known(sites, site).numbers, place));
  const process = 'id' in event ? event.id : 'cargo' in event ? event.cargo : null;
  if (process !== null && !(process >= 1 && process <= processes))
    throw new Error(`process ${process} has not started`);
  if (event.type === 'site') {
    if ([...event.paths, ...event.distances].some(([from, to]) => Math.max(from, to) >= event.places.length))
      throw new Error('a path leads to no place');
    sites.set(event.name, { ...event, numbers: new Map(event.places.map(([name], number) => [name, number])) });
  } else if (event.type === 'fleet') {
    checkPlaces(event.site, event.home);
    fleets.set(event.name, event);
  } else if (event.type === 'belt') {
    belts.set(event.name, { ...event, loads: new Set() });
  } else if (event.type === 'walk') {
    checkPlaces(event.site, event.from, event.to);
  } else if ('fleet' in event) {
    const { site, count } = known(fleets, event.fleet);
    if (event.vehicle >= count) throw new Error(`${event.fleet} has no vehicle ${event.vehicle}`);
    if (event.type === 'trip') checkPlaces(site, event.start, event.from, event.to);
  } else if ('belt' in event) {
    const { stops, loads } = known(belts, event.belt);
    if (event.type === 'motor') return;
    if (!stops.some(([name]) => name === event.stop)) throw new Error(`${event.belt} has no stop ${event.stop}`);
    if (loads.has(event.load) === (event.type === 'board')) throw new Error(`load ${event.load} is out of order`);
    if (event.type === 'board') loads.add(event.load);
    else if (event.act === 'off') loads.delete(event.load);
  }
}

/** An event in words. */
export function spaceText(event: SpaceEvent, nameOf: (id: number) => string): string {
  switch (event.type) {
    case 'site':
      return `${event.name} is a site with ${event.places.length} places`;
    case 'fleet':
      return `${event.name} is a fleet of ${event.count}, at ${event.home}`;
    case 'belt':
      return `${event.name} is a conveyor of length ${event.length}`;
    case 'walk':
      return `${nameOf(event.id)} walks from ${event.from} to ${event.to}`;
    case 'stand':
      return `${nameOf(event.id)} stops walking`;
    case 'call':
      return `${nameOf(event.id)} asks ${event.by} to take it from ${event.from} to ${event.to}`;
    case 'trip': {
      const errand =
        event.cargo === null ? `to ${event.to}` : `to take ${nameOf(event.cargo)} from ${event.from} to ${event.to}`;
      return `${event.fleet}: vehicle ${event.vehicle + 1} ${event.done > 0 ? 'goes on' : `sets out from ${event.start}`} ${errand}`;
    }
    case 'halt':
      return `${event.fleet}: vehicle ${event.vehicle + 1} breaks off its trip`;
    case 'board':
      return `${nameOf(event.cargo)} gets on ${event.belt} at ${event.stop}, as load ${event.load}`;
    case 'load':
      return `${event.belt}: load ${event.load} ${{ stay: 'stays at', go: 'goes on from', off: 'gets off at' }[event.act]} ${event.stop}`;
    case 'motor':
      return `${event.belt} ${event.running ? 'starts' : 'stops'}`;
  }
}
