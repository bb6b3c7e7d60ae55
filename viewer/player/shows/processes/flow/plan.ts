import type { Flow, Place, Route } from '../../../../../src/flow/flow.js';
import { grouped } from '../../../../../src/input/show.js';
import type { History } from '../../../../../src/log/history.js';
import type { Layout } from '../../../../../src/log/simulation-log.js';
import type { Point } from '../../../board/painter.js';
import { arrange, type Boxes, type Extent, extentOf, type Shape, setBelow, type Ways } from './arrange.js';
import { Box } from './box.js';
import { between, Curve, rounded } from './curve.js';

const MARGIN = 26;
const PICTURE_WIDTH = 1000;
/** With more routes than this, their counts would hide them. */
export const MOST_NUMBERED = 30;

/** Where everything lies in the Flow picture. */
export interface Plan {
  readonly boxes: Boxes;
  readonly curves: ReadonlyMap<Route, Curve>;
  /** Where each route's count is written. */
  readonly counts: ReadonlyMap<Route, Point>;
  readonly extent: Extent;
  /** Its top-left corner is at 0, 0. */
  readonly picture: { readonly image: HTMLImageElement; readonly width: number; readonly height: number } | null;
}

/** The least scale at which no two of the boxes overlap, where they are now. */
function roomFor(boxes: readonly Box[]): number {
  const needs = boxes.flatMap((a, nth) =>
    boxes
      .slice(nth + 1)
      .map((b) =>
        Math.min(
          ((a.width + b.width) / 2 + 40) / Math.abs(a.x - b.x),
          ((a.height + b.height) / 2 + 30) / Math.abs(a.y - b.y),
        ),
      ),
  );
  return Math.max(0, ...needs.filter(Number.isFinite)) || 1;
}

/** A box that would hide one before it goes below that. */
function separate(boxes: readonly Box[]): void {
  boxes.forEach((box, nth) => {
    const hides = (other: Box): boolean =>
      Math.abs(box.x - other.x) < (box.width + other.width) / 2 &&
      Math.abs(box.y - other.y) < (box.height + other.height) / 2 + 10;
    for (let other = boxes.slice(0, nth).find(hides); other; other = boxes.slice(0, nth).find(hides))
      box.y = other.y + (box.height + other.height) / 2 + 30;
  });
}

/** Puts the boxes where the model says. Arrivals and exits without a position go to the sides, and other places below. */
function position(
  all: readonly Box[],
  places: NonNullable<Layout['places']>,
  image: HTMLImageElement | null,
): Plan['picture'] {
  const placed = all.filter(({ place }) => Object.hasOwn(places, place.name));
  for (const box of placed) [box.x, box.y] = places[box.place.name];
  const natural = image && PICTURE_WIDTH / Math.max(image.width, image.height);
  const scale =
    natural === null
      ? roomFor(placed)
      : Math.max(natural, Math.min(2 * natural, placed.length > 1 ? roomFor(placed) : 0));
  for (const box of placed) Object.assign(box, { x: box.x * scale, y: box.y * scale });
  const picture = image && { image, width: image.width * scale, height: image.height * scale };
  const extent = extentOf(placed, cornersOf(picture));
  const rest = all.filter((box) => !placed.includes(box));
  for (const kind of ['arrivals', 'exit'])
    rest
      .filter(({ place }) => place.kind === kind)
      .forEach((box, nth, side) => {
        box.x = kind === 'exit' ? extent.right + 56 + box.width / 2 : extent.left - 56 - box.width / 2;
        box.y = (extent.top + extent.bottom) / 2 + (nth - (side.length - 1) / 2) * 76;
      });
  setBelow(
    rest.filter(({ place }) => place.kind !== 'arrivals' && place.kind !== 'exit'),
    extent,
  );
  separate(all);
  return picture;
}

const cornersOf = (picture: Plan['picture']): Point[] =>
  picture
    ? [
        { x: 0, y: 0 },
        { x: picture.width, y: picture.height },
      ]
    : [];

/** How far a route bends, by preference. It always does a little, so that the way back does not lie on the way there. */
const BENDS = [0.12, 0.3, -0.3, 0.55, -0.55, 0.9, -0.9];

function bent(from: Box, to: Box, bend: number): Point[] {
  const middle = between(from, to, 0.5);
  const pull = { x: middle.x + bend * (to.y - from.y), y: middle.y - bend * (to.x - from.x) };
  const points = Array.from({ length: 81 }, (_, nth) =>
    between(between(from, pull, nth / 80), between(pull, to, nth / 80), nth / 80),
  );
  const outside = points.filter((point) => !from.covers(point) && !to.covers(point));
  return outside.length > 1 ? outside : [between(from, to, 0.49), between(from, to, 0.51)];
}

/** From edge to edge, and if it can, past the `obstacles`: a route under a box would seem to lead through it. */
function direct(from: Box, to: Box, obstacles: readonly Box[]): Point[] {
  const others = obstacles.filter((box) => box !== from && box !== to);
  const isClear = (bend: number): boolean =>
    !bent(from, to, bend).some((point) => others.some((box) => box.covers(point, 6)));
  return bent(from, to, BENDS.find(isClear) ?? BENDS[0]);
}

/** A point for a route's count: on the route if there is room, and in any case clear of the boxes and of the `taken` points. */
function countPoint({ traffic }: Route, curve: Curve, boxes: readonly Box[], taken: readonly Point[]): Point {
  const reach = 4.2 * grouped(traffic).length + 3;
  // A count that would cover most of its route stands above it.
  const lifts = reach > 0.28 * curve.length ? [-19, 19, -36, 36, -52] : [0, -19, 19, -36, 36];
  const points = lifts.flatMap((lift) =>
    [0.5 - Math.min(0.2, 7 / curve.length), 0.35, 0.65].map((share) => ({
      x: curve.at(share).x,
      y: curve.at(share).y + lift,
    })),
  );
  const isClear = ({ x, y }: Point): boolean =>
    boxes.every((box) => Math.abs(x - box.x) > box.width / 2 + reach || Math.abs(y - box.y) > box.height / 2 + 9) &&
    taken.every((other) => Math.abs(x - other.x) > 2 * reach || Math.abs(y - other.y) > 16);
  return points.find(isClear) ?? points[0];
}

/** What a plan is made from. */
export type PlanSource = readonly [flow: Flow, history: History, layout: Layout, image: HTMLImageElement | null];

function planIn([flow, { charts, members }, { places = {} }, image]: PlanSource, shape: Shape): Plan {
  const boxOf = (place: Place): Box => {
    const own = place.cast !== undefined || place.kind === 'exit';
    return new Box(
      place,
      own ? undefined : charts.get(place.name),
      place.kind === 'home' ? flow.casts[place.cast as number].members.length : 0,
      own ? undefined : members.get(place.name),
    );
  };
  const boxes = new Map(flow.places.map((place) => [place, boxOf(place)]));
  const all = [...boxes.values()];
  const given = image !== null || flow.places.some(({ name }) => Object.hasOwn(places, name));
  const picture = given ? position(all, places, image) : null;
  const ways: Ways = given ? new Map() : arrange(boxes, flow.routes, shape);
  // In a web of routes, most would have to go a long way round.
  const obstacles = flow.routes.length > 3 * all.length ? [] : all;
  const curves = new Map(
    flow.routes.map((route) => {
      const corners = ways.get(route);
      return [
        route,
        new Curve(
          corners ? rounded(corners) : direct(boxes.get(route.from) as Box, boxes.get(route.to) as Box, obstacles),
        ),
      ];
    }),
  );
  const counts = new Map<Route, Point>();
  for (const [route, curve] of curves.size > MOST_NUMBERED ? [] : curves)
    counts.set(route, countPoint(route, curve, all, [...counts.values()]));
  const { left, top, right, bottom } = extentOf(all, [
    ...counts.values(),
    ...cornersOf(picture),
    ...[...curves.values()].flatMap(({ points }) => points),
  ]);
  return {
    boxes,
    curves,
    counts,
    picture,
    extent: { left: left - MARGIN, top: top - MARGIN, right: right + MARGIN, bottom: bottom + MARGIN },
  };
}

/** The plan for a room of this width over height. It runs from left to right, unless it is clearly larger running down. */
export function planOf(source: PlanSource, aspect: number): Plan {
  const [across, down] = [false, true].map((downwards) => planIn(source, { aspect, downwards }));
  const sizeOf = ({ extent }: Plan): number =>
    Math.max(extent.right - extent.left, aspect * (extent.bottom - extent.top));
  return sizeOf(down) < 0.85 * sizeOf(across) ? down : across;
}
