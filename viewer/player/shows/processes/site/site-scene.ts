import { type Belts, beltReducer, copyOfBelt, runBelt } from '../../../../../src/flow/belt-replay.js';
import { kindsOf } from '../../../../../src/flow/casts.js';
import { highest, valueAt } from '../../../../../src/flow/figures.js';
import type { Flow } from '../../../../../src/flow/flow.js';
import { Movements } from '../../../../../src/flow/movements.js';
import type { History } from '../../../../../src/log/history.js';
import { countWhile } from '../../../../../src/log/replay.js';
import { Seeker } from '../../../../../src/log/seeker.js';
import type { LoggedPlace, SimulationLog, SimulationResult } from '../../../../../src/log/simulation-log.js';
import type { Point } from '../../../board/painter.js';
import { CAST_COLOURS } from '../flow/art.js';
import type { Stretch } from './draw-floor.js';
import type { SiteMoment } from './draw-movers.js';
import { SiteMap } from './site-map.js';

/** With more places than this, those that are only passed through have no name in the picture. */
const MOST_ALL_NAMED = 8;

/** One site of a log, with all that stands and moves on it. `site` is null for belts that are on none. */
export class SiteScene {
  readonly map: SiteMap;
  readonly stretches: Stretch[];
  /** The places to name, the most important first. */
  readonly named: string[];
  readonly fleets: string[];
  /** The kinds of process, by the numbers of their colours. */
  readonly kinds: string[];
  /** The resource or store at each place that has one. */
  readonly stations = new Map<string, LoggedPlace>();
  private readonly movements: Movements;
  private readonly belts: Seeker<SimulationLog, Belts> | null;
  private readonly colours: Uint8Array;

  constructor(
    log: SimulationLog,
    private readonly history: History,
    flow: Flow,
    site: string | null,
    picture: HTMLImageElement | null,
  ) {
    const sites = [...history.sites.values()];
    const isFirst = site === (sites[0]?.name ?? null);
    const belts = [...history.belts].filter(([, { stops }]) => {
      const own = sites.find(({ numbers }) => stops.filter(([name]) => numbers.has(name)).length > 1);
      return own ? own.name === site : isFirst;
    });
    const layout = (isFirst && log.header.start.layout) || {};
    this.map = new SiteMap(history.sites.get(site ?? ''), new Map(belts), layout, isFirst ? picture : null);
    const { points } = this.map;
    const byName = new Map([...points.keys()].map((name) => [name.toLowerCase(), name]));
    for (const place of (log.events.at(-1) as SimulationResult).places ?? []) {
      const name = points.has(place.name) ? place.name : byName.get(place.name.toLowerCase());
      if (name !== undefined && !history.fleets.has(place.name) && !history.belts.has(place.name))
        this.stations.set(name, place);
    }
    const stationed = new Map([...this.stations].map(([place, { name }]) => [name, place]));
    this.movements = new Movements(log, site, history, flow, stationed, (name) => points.has(name));
    const mostLoads = belts.reduce((sum, [name]) => sum + highest(history.charts.get(name)?.get('in use')), 0);
    this.belts = belts.length > 0 ? new Seeker(beltReducer, log, 100 * mostLoads) : null;
    this.fleets = [...history.fleets.values()].flatMap((fleet) => (fleet.site === site ? fleet.name : []));
    this.stretches = this.stretchesOf();
    const visited = [...this.movements.traffic].flatMap(([from, onward]) => [from, ...onward.keys()]);
    const stops = belts.flatMap(([, { stops }]) => stops.map(([name]) => name));
    const used = log.events.flatMap((event) =>
      event.type === 'call' && stops.includes(event.from) ? [event.from, event.to] : [],
    );
    const isFew = points.size <= MOST_ALL_NAMED || visited.length + used.length === 0;
    this.named = [...new Set([...this.stations.keys(), ...visited, ...used, ...(isFew ? points.keys() : [])])].filter(
      (name) => points.has(name),
    );
    this.kinds = flow.casts.map(({ name }) => name);
    const casts = new Map(flow.tokens.map(({ id, cast }) => [id, cast]));
    this.colours = Uint8Array.from(flow.owners, (owner) => casts.get(owner) ?? CAST_COLOURS.length - 1);
    // Flow leaves out those who only walk.
    const walkers = this.movements.processes.filter((id) => !casts.has(flow.owners[id - 1]));
    for (const [nth, kind] of kindsOf(walkers.map((id) => flow.travellers[id - 1])).entries()) {
      if (!this.kinds.includes(kind) && this.kinds.length < CAST_COLOURS.length - 1) this.kinds.push(kind);
      if (this.kinds.includes(kind)) this.colours[walkers[nth] - 1] = this.kinds.indexOf(kind);
    }
  }

  readonly colourOf = (id: number): number => this.colours[id - 1];

  at(time: number, cursor: number): SiteMoment {
    const { history, movements } = this;
    const vehicles = movements.vehiclesAt(time, cursor).map((one) => {
      const changes = history.members.get(one.fleet)?.get(one.vehicle) ?? [];
      const staffing = changes[countWhile(changes, (change) => change.cursor <= cursor) - 1];
      const state = staffing?.down > 0 ? 'down' : one.cargo === null ? 'empty' : this.colourOf(one.cargo);
      return {
        ...one,
        look: `${this.fleets.indexOf(one.fleet)} ${state}`,
        isOffShift: staffing?.capacity === 0 && staffing.inUse === 0,
      };
    });
    const own = [...(this.belts?.at(cursor) ?? [])].filter(([name]) => this.map.belts.has(name));
    const belts = new Map(own.map(([name, belt]) => [name, copyOfBelt(belt)]));
    for (const belt of belts.values()) runBelt(belt, Math.max(time, belt.time));
    const stations = [...this.stations].map(([place, { name, kind, fullness = '' }]) => {
      const [held = 0, capacity, down = 0] = [fullness, 'capacity', 'down'].map((series) =>
        valueAt(history.charts.get(name)?.get(series), cursor),
      );
      return [place, { isStock: kind !== 'resource', held, capacity, down }] as const;
    });
    return { vehicles, processes: movements.processesAt(time, cursor), belts, stations: new Map(stations) };
  }

  /** The site's paths, and any straight line that a journey took where there is no path. */
  private stretchesOf(): Stretch[] {
    const { map } = this;
    const stretches = new Map<string, Stretch>();
    const between = (from: string, to: string, oneWay: boolean): Stretch => {
      const key = JSON.stringify([from, to].sort());
      const ends = { from: map.points.get(from) as Point, to: map.points.get(to) as Point };
      if (!stretches.has(key)) stretches.set(key, { ...ends, oneWay, traffic: 0 });
      return stretches.get(key) as Stretch;
    };
    for (const [from, to, , oneWay] of map.plan.paths) {
      const stretch = between(map.names[from], map.names[to], oneWay);
      if (!oneWay || stretch.from !== map.points.get(map.names[from])) Object.assign(stretch, { oneWay: false });
    }
    for (const [from, onward] of this.movements.traffic) {
      for (const [to, count] of onward) {
        const route = map.route(from, to);
        for (let nth = 1; nth < route.length; nth++) between(route[nth - 1], route[nth], false).traffic += count;
      }
    }
    return [...stretches.values()];
  }
}
