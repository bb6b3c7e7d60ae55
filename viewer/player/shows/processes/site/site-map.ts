import { linearRegression } from 'simple-statistics';
import type { Way } from '../../../../../src/flow/movements.js';
import { Routes } from '../../../../../src/log/routes.js';
import type { Layout } from '../../../../../src/log/simulation-log.js';
import type { BeltPlan, SitePlan } from '../../../../../src/log/space-events.js';
import type { Point } from '../../../board/painter.js';
import type { Extent } from '../flow/arrange.js';
import { arrange } from './arrange.js';
import { Polyline, type Pose } from './polyline.js';

const NO_SITE: SitePlan = { places: [], paths: [], distances: [] };

function boundsOf(points: readonly Point[]): Extent {
  const extreme = (axis: 'x' | 'y', choose: (a: number, b: number) => number): number =>
    points.reduce((best, point) => choose(best, point[axis]), points[0]?.[axis] ?? 0);
  return {
    left: extreme('x', Math.min),
    top: extreme('y', Math.min),
    right: extreme('x', Math.max),
    bottom: extreme('y', Math.max),
  };
}

/** Where a site's places, routes and belts are drawn, in the site's own units. */
export class SiteMap {
  /** Its places, and the stops of its belts. */
  readonly points = new Map<string, Point>();
  readonly belts = new Map<string, Polyline>();
  /** Where the floor plan lies. */
  readonly floor: Extent | null;
  readonly bounds: Extent;
  readonly names: readonly string[];
  private readonly routes: Routes;
  private readonly numbers: ReadonlyMap<string, number>;
  private readonly lines = new Map<number, Polyline>();

  constructor(
    readonly plan: SitePlan = NO_SITE,
    belts: ReadonlyMap<string, BeltPlan>,
    layout: Layout,
    picture: HTMLImageElement | null,
  ) {
    this.routes = new Routes(plan);
    this.names = plan.places.map(([name]) => name);
    this.numbers = new Map(this.names.map((name, number) => [name, number]));
    const isPlaced = plan.places.every((place) => place.length === 3);
    const positions = isPlaced ? plan.places.map(([, x = 0, y = 0]) => ({ x, y })) : arrange(plan);
    for (const [nth, name] of this.names.entries()) this.points.set(name, positions[nth]);
    const floor = this.fit(layout, picture, isPlaced && plan.places.length > 0, belts);
    this.floor = picture && floor;
    const corners = (extent: Extent | null): Point[] =>
      extent
        ? [
            { x: extent.left, y: extent.top },
            { x: extent.right, y: extent.bottom },
          ]
        : [];
    const all = (): Point[] => [
      ...this.points.values(),
      ...corners(this.floor),
      ...[...this.belts.values()].flatMap(({ points }) => points),
    ];
    const longest = [...belts.values()].reduce((most, { length }) => Math.max(most, length), 0);
    for (const [name, belt] of belts)
      this.belts.set(name, this.lay(belt, all().length > 0 ? boundsOf(all()) : null, longest / 5));
    this.bounds = boundsOf(all());
  }

  /** The names of the places on a route, with both ends. */
  route(from: string, to: string): string[] {
    return this.routes
      .between(this.numbers.get(from) as number, this.numbers.get(to) as number)
      .map((place) => this.names[place]);
  }

  poseOf({ from, to, share }: Way): Pose {
    if (from === to) return { ...(this.points.get(to) as Point), angle: 0 };
    const key = (this.numbers.get(from) as number) * this.names.length + (this.numbers.get(to) as number);
    const line = this.lines.get(key) ?? this.lineOf(from, to);
    this.lines.set(key, line);
    return line.at(share * (line.marks.at(-1) as number));
  }

  /** Things go along each path for as long as its length takes, however long it is drawn. */
  private lineOf(from: string, to: string): Polyline {
    const route = this.route(from, to);
    const points = route.map((name) => this.points.get(name) as Point);
    const { lengths } = this.routes.toward(this.numbers.get(to) as number);
    const left = route.map((name) => lengths[this.numbers.get(name) as number]);
    const marks = [0];
    for (let nth = 1; nth < route.length; nth++) {
      const drawn = Math.hypot(points[nth].x - points[nth - 1].x, points[nth].y - points[nth - 1].y);
      const length = left[nth - 1] - left[nth];
      marks.push(marks[nth - 1] + (this.plan.distances.length === 0 && length < Infinity ? length : drawn));
    }
    return new Polyline(points, marks);
  }

  /** Finds where the floor plan lies. Without positions of its own, a site takes those of the layout. Null if nothing ties the two together. */
  private fit(
    { places = {}, width }: Layout,
    picture: HTMLImageElement | null,
    isPlaced: boolean,
    belts: ReadonlyMap<string, BeltPlan>,
  ): Extent | null {
    const names = new Set([...this.names, ...[...belts.values()].flatMap(({ stops }) => stops.map(([name]) => name))]);
    const pinned = Object.entries(places).filter(([name]) => names.has(name));
    const size = { width: picture?.width ?? 0, height: picture?.height ?? 0 };
    if (!isPlaced) {
      if (pinned.length < 2 || !this.names.every((name) => Object.hasOwn(places, name))) return null;
      for (const [name, [x, y]] of pinned) this.points.set(name, { x, y });
      return { left: 0, top: 0, right: size.width, bottom: size.height };
    }
    const pairs = pinned.flatMap(([name, [x, y]]) =>
      this.points.has(name) ? { pixel: { x, y }, point: this.points.get(name) as Point } : [],
    );
    const mean = (side: 'pixel' | 'point', axis: 'x' | 'y'): number =>
      pairs.reduce((sum, pair) => sum + pair[side][axis], 0) / (pairs.length || 1);
    const centred = (['x', 'y'] as const).flatMap((axis) =>
      pairs.map(({ pixel, point }) => [pixel[axis] - mean('pixel', axis), point[axis] - mean('point', axis)]),
    );
    const fitted = pairs.length > 1 ? linearRegression(centred).m : 1;
    const scale = width ? width / size.width : fitted > 0 ? fitted : 1;
    const [left, top] = (['x', 'y'] as const).map((axis) => mean('point', axis) - scale * mean('pixel', axis));
    return { left, top, right: left + scale * size.width, bottom: top + scale * size.height };
  }

  /** Moves a belt's line to a stop that is drawn already, and turns it about that stop to where there is most room. */
  private joined(line: Polyline, stop: string, position: number): Point[] {
    const [own, at] = [line.at(position), this.points.get(stop) as Point];
    const others = [...this.points.values()];
    const turns = [0, 0.5, -0.5, 1, 0.25, -0.25, 0.75, -0.75].map((turn) => {
      const [cos, sin] = [Math.cos(turn * Math.PI), Math.sin(turn * Math.PI)];
      const moved = ({ x, y }: Point): Point => ({
        x: at.x + (x - own.x) * cos - (y - own.y) * sin,
        y: at.y + (x - own.x) * sin + (y - own.y) * cos,
      });
      const probes = [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => moved(line.at(share * (line.marks.at(-1) as number))));
      const clearance = ({ x, y }: Point): number =>
        others.reduce((least, other) => Math.min(least, Math.hypot(x - other.x, y - other.y)), Infinity);
      return { points: line.points.map(moved), room: probes.reduce((sum, probe) => sum + clearance(probe), 0) };
    });
    return turns.reduce((best, turn) => (turn.room > 1.001 * best.room ? turn : best)).points;
  }

  /** A belt runs through those of its stops that are places. With too few, it starts from one stop that is drawn already, or lies below all else. */
  private lay({ stops, length, loop }: BeltPlan, above: Extent | null, gap: number): Polyline {
    const known = stops
      .filter(([name]) => this.points.has(name) && (this.numbers.has(name) || this.floor !== null))
      .sort((a, b) => a[1] - b[1]);
    let marks = known.map(([, position]) => position);
    let points = known.map(([name]) => this.points.get(name) as Point);
    if (new Set(marks).size < 2) {
      const [left, top] = above ? [above.left, above.bottom + gap] : [0, 0];
      const shape = loop
        ? [
            [0, 0, 0],
            [0.4, 0.4, 0],
            [0.5, 0.4, 0.1],
            [0.9, 0, 0.1],
            [1, 0, 0],
          ]
        : [
            [0, 0, 0],
            [1, 1, 0],
          ];
      marks = shape.map(([mark]) => mark * length);
      points = shape.map(([, x, y]) => ({ x: left + x * length, y: top + y * length }));
      const shared = stops.filter(([name]) => this.points.has(name));
      if (shared.length === 1) points = this.joined(new Polyline(points, marks), ...shared[0]);
    } else if (loop) {
      const [first, last, rest] = [points[0], points[points.length - 1], marks[0] + length - marks[marks.length - 1]];
      // With only two places, the way back would hide the way out.
      const aside = (point: Point): Point => ({
        x: point.x - (last.y - first.y) / 5,
        y: point.y + (last.x - first.x) / 5,
      });
      const back = known.length === 2 ? [aside(last), aside(first)] : [];
      marks.push(...(back.length > 0 ? [6 / 7, 1 / 7, 0] : [0]).map((share) => marks[0] + length - share * rest));
      points.push(...back, first);
    } else {
      const inner = new Polyline(points, marks);
      [points, marks] = [
        [inner.at(0), ...points, inner.at(length)],
        [0, ...marks, length],
      ];
      const isNew = (_: unknown, nth: number): boolean => marks[nth] !== marks[nth - 1];
      [points, marks] = [points.filter(isNew), marks.filter(isNew)];
    }
    const line = new Polyline(points, marks);
    for (const [name, position] of stops)
      if (!this.points.has(name)) this.points.set(name, line.at(position < marks[0] ? position + length : position));
    return line;
  }
}
