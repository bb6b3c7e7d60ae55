import { finite, nonNegative, onlyKeys, positive, refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { clip, grouped, show } from '../../input/show.js';
import { Routes, straight } from '../../log/routes.js';
import { MAX_SITE_PLACES, type SitePlan } from '../../log/space-events.js';
import type { Distribution } from '../../random/draws.js';
import { Hold } from '../hold.js';
import type { Runner } from '../runner.js';
import { type Runtime, runtimeOf } from '../runtime.js';
import type { Simulation } from '../simulation.js';
import type { Wait } from '../wait.js';
import { drawn } from './journey.js';

/** The options of one path. */
export interface PathOptions {
  /** It leads only from its first place to its second. */
  oneWay?: boolean;
  /** The default is the straight distance. */
  length?: number;
}

/** The options of a `Site`. */
export interface SiteOptions {
  name?: string;
  /** Each place's x and y, by its name. y grows downwards. They can be left out if every length is given. */
  places?: Readonly<Record<string, readonly [x: number, y: number]>>;
  /** Routes take the shortest way over these. Without any, they are straight lines. */
  paths?: readonly (readonly [from: string, to: string, options?: PathOptions])[];
  /** Lengths from one place to another, which are taken as they are. One also holds for the way back, unless that has its own. */
  distances?: Readonly<Record<string, Readonly<Record<string, number>>>>;
}

function entriesOf<Value>(name: string, given: Readonly<Record<string, Value>> = {}): [string, Value][] {
  const isObject = typeof given === 'object' && given !== null && !Array.isArray(given);
  return isObject ? Object.entries(given) : refuse(name, 'an object with an entry for each place', given);
}

class Walk extends Hold {
  constructor(
    process: Runner,
    time: number,
    private readonly way: { site: string; from: string; to: string },
  ) {
    super(process, time);
  }

  override begin(): void {
    const { id, runtime } = this.process;
    runtime.trace?.add({ t: runtime.agenda.now, type: 'walk', id, ...this.way, until: this.time });
    super.begin();
  }

  override withdraw(): void {
    const { id, runtime } = this.process;
    runtime.trace?.add({ t: runtime.agenda.now, type: 'stand', id });
    super.withdraw();
  }

  override describe(): string {
    return `a walk from ${this.way.from} to ${this.way.to}`;
  }
}

/**
 * Named places and the distances between them, for people who walk and for a `Fleet`. The viewer draws it to scale.
 * @example
 * ```ts
 * import { Simulation, Site } from 'sandtable';
 *
 * const sim = new Simulation();
 * const site = new Site(sim, {
 *   places: { dock: [0, 0], saw: [30, 0], paint: [30, 40] },
 *   paths: [['dock', 'saw'], ['saw', 'paint']],
 * });
 * sim.spawn(function* visitor() {
 *   yield* site.walk('dock', 'paint', { speed: 10 });
 * });
 * console.log(sim.run().time); // 7
 * ```
 */
export class Site {
  readonly name: string;
  /** The names of its places. */
  readonly places: readonly string[];
  /** @internal */
  readonly runtime: Runtime;
  /** @internal */
  readonly routes: Routes;
  /** @internal What the log calls it. */
  readonly chart: string;
  private readonly numbers: ReadonlyMap<string, number>;

  constructor(sim: Simulation, options: SiteOptions) {
    this.runtime = runtimeOf(sim, 'Site');
    onlyKeys('Site', options, ['name', 'places', 'paths', 'distances']);
    this.name = String(options.name ?? 'site');
    const { paths = [] } = options;
    if (!Array.isArray(paths)) refuse('Site: paths', 'a list of [from, to]', paths);
    for (const path of paths)
      if (!Array.isArray(path) || typeof path[0] !== 'string' || typeof path[1] !== 'string' || path.length > 3)
        refuse('Site: a path', '[from, to], or [from, to, { oneWay, length }]', path);
    const given = entriesOf('Site: distances', options.distances).flatMap(([from, row]) =>
      entriesOf(`Site: the distances from ${from}`, row).map(([to, length]) => [from, to, length] as const),
    );
    const named = [...new Set([...paths, ...given].flatMap((way) => [way[0], way[1]]))];
    const places: SitePlan['places'] =
      options.places === undefined
        ? named.map((name) => [name])
        : entriesOf('Site: places', options.places).map(([name, at]) => {
            const label = `Site: the position of ${show(name)}`;
            if (!Array.isArray(at) || at.length !== 2) refuse(label, '[x, y]', at);
            return [name, finite(label, at[0]), finite(label, at[1])];
          });
    if (places.length === 0 || places.length > MAX_SITE_PLACES)
      throw new InputError(
        `Site: it needs from 1 to ${grouped(MAX_SITE_PLACES)} places, not ${grouped(places.length)}`,
      );
    this.places = Object.freeze(places.map(([name]) => name));
    this.numbers = new Map(this.places.map((name, number) => [name, number]));
    const plan: SitePlan = {
      places,
      paths: paths.map(([from, to, own = {}]) => {
        const label = `Site: the path from ${from} to ${to}`;
        const ends = [this.numberOf('Site: paths', from), this.numberOf('Site: paths', to)] as const;
        onlyKeys(label, own, ['oneWay', 'length']);
        const { oneWay = false, length = options.places && straight({ places }, ...ends) } = own;
        if (typeof oneWay !== 'boolean') refuse(`${label}: oneWay`, 'true or false', oneWay);
        return [...ends, nonNegative(`${label}: length`, length), oneWay];
      }),
      distances: given.map(([from, to, length]) => [
        this.numberOf('Site: distances', from),
        this.numberOf('Site: distances', to),
        nonNegative(`Site: the distance from ${from} to ${to}`, length),
      ]),
    };
    this.routes = new Routes(plan);
    const { trace } = this.runtime;
    this.chart = this.runtime.chartName('site', options.name);
    trace?.add({ t: trace.now, type: 'site', name: this.chart, ...plan });
  }

  /** The length of the route between two places. Throws if there is no such place, or no route. */
  distance(from: string, to: string): number {
    return this.lengthOf('distance', this.numberOf('distance', from), this.numberOf('distance', to));
  }

  /** Waits for as long as the route takes. People pass one another freely. An interrupt ends the walk at once. */
  walk(from: string, to: string, options: { speed: number | Distribution }): Wait<void> {
    onlyKeys('walk', options, ['speed']);
    const length = this.lengthOf('walk', this.numberOf('walk', from), this.numberOf('walk', to));
    const time = this.runtime.agenda.now + length / positive('walk: speed', drawn(options.speed));
    return new Walk(this.runtime.caller('walk'), time, { site: this.chart, from, to });
  }

  /** @internal */
  numberOf(method: string, place: string): number {
    const number = this.numbers.get(place);
    if (number !== undefined) return number;
    throw new InputError(
      `${method}: ${this.name} has no place ${show(place)}; it has ${clip(this.places.join(', '), 200)}`,
    );
  }

  /** @internal */
  lengthOf(method: string, from: number, to: number): number {
    const length = this.routes.length(from, to);
    if (length < Infinity) return length;
    throw new InputError(
      `${method}: ${this.name} has no way from ${show(this.places[from])} to ${show(this.places[to])}`,
    );
  }
}
