import { countWhile } from '../log/replay.js';
import type { SimulationLog } from '../log/simulation-log.js';
import type { EventOf, Spaces } from '../log/space-history.js';
import type { Flow } from './flow.js';

/** A position: a share of the way from one place to another. At a place, `from` and `to` are the same. */
export interface Way {
  readonly from: string;
  readonly to: string;
  readonly share: number;
}

/** A spell is one stretch of a trip or a walk. `halted` is set if it was cut short. */
interface Spell<Event> {
  readonly cursor: number;
  readonly event: Event;
  halted: { readonly time: number; readonly cursor: number } | null;
}

type TripSpell = Spell<EventOf<'trip'>>;

/** What a process does at a place. */
export type Standing = 'served' | 'queues' | 'waits';

/** What a process does from `cursor` on. `elsewhere` means on a belt, or at no place of this site. */
type Mark = { readonly cursor: number } & (
  | { readonly at: string; readonly standing: Standing }
  | { readonly walk: Spell<EventOf<'walk'>> }
  | { readonly trip: TripSpell }
  | { readonly elsewhere: true }
);

export interface VehicleNow {
  readonly fleet: string;
  readonly vehicle: number;
  readonly way: Way;
  /** The id of the process that it has aboard. */
  readonly cargo: number | null;
}

export interface ProcessNow {
  readonly id: number;
  readonly way: Way;
  /** Null while it walks. */
  readonly standing: Standing | null;
}

const at = (place: string): Way => ({ from: place, to: place, share: 1 });
const timeIn = ({ halted }: Spell<unknown>, time: number, cursor: number): number =>
  halted !== null && halted.cursor <= cursor ? halted.time : time;

/** Where the vehicle of a trip is, and whether the load is `before` it, `aboard` or `delivered`. */
function progressOf(spell: TripSpell, time: number, cursor: number): [Way, 'before' | 'aboard' | 'delivered'] {
  const { t, start, from, to, empty, load, loaded, unload, done } = spell.event;
  const elapsed = done + timeIn(spell, time, cursor) - t;
  const driven = elapsed - empty - load;
  if (elapsed < empty) return [{ from: start, to: from, share: elapsed / empty }, 'before'];
  if (driven < 0 || (driven === 0 && spell.halted !== null)) return [at(from), 'before'];
  if (driven < loaded) return [{ from, to, share: driven / loaded }, 'aboard'];
  return [at(to), driven < loaded + unload ? 'aboard' : 'delivered'];
}

/** The vehicles and the people of one site, at any moment of a log. */
export class Movements {
  /** How many journeys went from each place to each other. */
  readonly traffic = new Map<string, Map<string, number>>();
  private readonly fleets = new Map<string, { cursor: number; home: string; vehicles: TripSpell[][] }>();
  private readonly marks = new Map<number, Mark[]>();
  private readonly lives: { id: number; from: number; to: number; marks: Mark[] }[];

  /**
   * `stations` maps each resource or store to its place on the site. `isPlace` is true for the site's places and stops.
   */
  constructor(
    { events }: SimulationLog,
    site: string | null,
    { fleets }: Spaces,
    { travellers }: Flow,
    stations: ReadonlyMap<string, string>,
    isPlace: (name: string) => boolean,
  ) {
    const standAt = (id: number, cursor: number, place: string): void =>
      this.mark(id, isPlace(place) ? { cursor, at: place, standing: 'waits' } : { cursor, elsewhere: true });
    const riders = new Map<string, number>();
    const walks = new Map<number, Spell<EventOf<'walk'>>>();
    events.forEach((event, index) => {
      const cursor = index + 1;
      const halted = { time: event.t, cursor };
      if (event.type === 'fleet' && event.site === site) {
        this.fleets.set(event.name, {
          cursor,
          home: event.home,
          vehicles: Array.from({ length: event.count }, () => []),
        });
      } else if (event.type === 'call') {
        const isOurs = (fleets.get(event.by)?.site ?? site) === site;
        if (isOurs) standAt(event.id, cursor, event.from);
        else this.mark(event.id, { cursor, elsewhere: true });
      } else if (event.type === 'walk') {
        const walk = { cursor, event, halted: null };
        walks.set(event.id, walk);
        this.mark(event.id, event.site === site ? { cursor, walk } : { cursor, elsewhere: true });
        if (event.site === site) this.count(event.from, event.to);
      } else if (event.type === 'stand') {
        Object.assign(walks.get(event.id) ?? {}, { halted });
      } else if (event.type === 'halt') {
        Object.assign(this.fleets.get(event.fleet)?.vehicles[event.vehicle].at(-1) ?? {}, { halted });
      } else if (event.type === 'trip' && this.fleets.has(event.fleet)) {
        const trip = { cursor, event, halted: null };
        this.fleets.get(event.fleet)?.vehicles[event.vehicle].push(trip);
        if (event.cargo !== null) this.mark(event.cargo, { cursor, trip });
        if (event.done > 0) return;
        this.count(event.start, event.from);
        this.count(event.from, event.to);
      } else if (event.type === 'board') {
        riders.set(`${event.load} ${event.belt}`, event.cargo);
        this.mark(event.cargo, { cursor, elsewhere: true });
      } else if (event.type === 'load' && event.act === 'off') {
        const id = riders.get(`${event.load} ${event.belt}`) as number;
        // If the process's next journey took it off the belt, that journey has already added a mark.
        const last = this.marks.get(id)?.at(-1) as Mark;
        if ('elsewhere' in last) standAt(id, cursor, event.stop);
      }
    });
    for (const [nth, { visits }] of travellers.entries()) {
      const moves = this.marks.get(nth + 1)?.filter((mark) => !('at' in mark)) ?? [];
      for (const { place, act, turn, cursor, end } of visits) {
        const station = stations.get(place);
        if (station === undefined || turn === 'aside') continue;
        this.mark(nth + 1, { cursor, at: station, standing: act === 'queue' ? 'queues' : 'served' });
        // After the visit the process waits at the station, unless it moved on while it still held its lease.
        const next = moves[countWhile(moves, (mark) => mark.cursor <= cursor)];
        if (end !== null && !(next?.cursor < end.cursor))
          this.mark(nth + 1, { cursor: end.cursor - 0.5, at: station, standing: 'waits' });
      }
    }
    this.lives = [...this.marks].map(([id, marks]) => {
      marks.sort((a, b) => a.cursor - b.cursor);
      return { id, from: marks[0].cursor, to: travellers[id - 1].end?.cursor ?? Infinity, marks };
    });
  }

  /** The ids of the processes that are ever on the site. */
  get processes(): number[] {
    return [...this.marks.keys()];
  }

  vehiclesAt(time: number, cursor: number): VehicleNow[] {
    return [...this.fleets].flatMap(([fleet, { cursor: made, home, vehicles }]) =>
      (made <= cursor ? vehicles : []).map((spells, vehicle) => {
        const spell = spells[countWhile(spells, (one) => one.cursor <= cursor) - 1];
        const [way, stage] = spell ? progressOf(spell, time, cursor) : [at(home), 'before'];
        return { fleet, vehicle, way, cargo: stage === 'aboard' ? spell.event.cargo : null };
      }),
    );
  }

  /** The processes that are walking or standing. Those on a vehicle or a belt are left out. */
  processesAt(time: number, cursor: number): ProcessNow[] {
    const found: ProcessNow[] = [];
    for (const { id, from, to, marks } of this.lives) {
      if (from > cursor || to <= cursor) continue;
      const mark = marks[countWhile(marks, (one) => one.cursor <= cursor) - 1];
      if ('at' in mark) found.push({ id, way: at(mark.at), standing: mark.standing });
      else if ('walk' in mark) {
        const { t, until, from, to } = mark.walk.event;
        const now = timeIn(mark.walk, time, cursor);
        found.push(
          now < until
            ? { id, way: { from, to, share: (now - t) / (until - t) }, standing: null }
            : { id, way: at(to), standing: 'waits' },
        );
      } else if ('trip' in mark) {
        const [, stage] = progressOf(mark.trip, time, cursor);
        if (stage !== 'aboard')
          found.push({ id, way: at(mark.trip.event[stage === 'before' ? 'from' : 'to']), standing: 'waits' });
      }
    }
    return found;
  }

  private mark(id: number, mark: Mark): void {
    if (!this.marks.get(id)?.push(mark)) this.marks.set(id, [mark]);
  }

  private count(from: string, to: string): void {
    const onward = this.traffic.get(from) ?? new Map<string, number>();
    this.traffic.set(from, onward.set(to, (onward.get(to) ?? 0) + 1));
  }
}
