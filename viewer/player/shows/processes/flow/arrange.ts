import { Graph, layout } from '@dagrejs/dagre';
import type { Place, Route } from '../../../../../src/flow/flow.js';
import type { Point } from '../../../board/painter.js';
import type { Box } from './box.js';

export type Boxes = ReadonlyMap<Place, Box>;
/** The corners of those routes that have been given a way around the boxes. */
export type Ways = Map<Route, Point[]>;

const [RANK_GAP, BOX_GAP] = [66, 40];

/** The width of the room over its height, and whether the routes run across it or down. */
export interface Shape {
  readonly aspect: number;
  readonly downwards: boolean;
}

/** A web of routes would take long to untangle, and gain nothing: then each place keeps its busiest way in and out. */
function mainRoutes(boxes: Boxes, routes: readonly Route[]): readonly Route[] {
  if (routes.length <= 2 * boxes.size) return routes;
  const ranked = routes.toSorted((a, b) => b.traffic - a.traffic);
  const ends = (['from', 'to'] as const).flatMap((end) =>
    [...boxes.keys()].flatMap((place) => ranked.find((route) => route[end] === place) ?? []),
  );
  return [...new Set(ends)];
}

/** Has dagre arrange the boxes from left to right, or from the top down. */
function rank(boxes: Boxes, routes: readonly Route[], downwards: boolean): Ways {
  const graph = new Graph().setGraph({
    rankdir: downwards ? 'TB' : 'LR',
    ranksep: downwards ? BOX_GAP + 8 : RANK_GAP,
    nodesep: BOX_GAP,
    edgesep: 24,
  });
  const ids = new Map([...boxes.keys()].map((place, nth) => [place, `place ${nth}`]));
  const idOf = (place: Place): string => ids.get(place) as string;
  const most = Math.max(...routes.map(({ traffic }) => traffic));
  for (const [place, { width, height }] of boxes) graph.setNode(idOf(place), { width, height });
  for (const { from, to, traffic } of routes)
    graph.setEdge(idOf(from), idOf(to), { weight: Math.ceil((8 * traffic) / most) });
  layout(graph);
  for (const [place, box] of boxes) ({ x: box.x, y: box.y } = graph.node(idOf(place)));
  return new Map(routes.map((route) => [route, graph.edge(idOf(route.from), idOf(route.to)).points]));
}

/** Folds a long picture into rows that run to and fro, if that lets it be drawn clearly larger. */
function fold(boxes: Boxes, ways: Ways, aspect: number): void {
  const all = [...boxes.values()];
  const ranks = [...new Set(all.map(({ x }) => x))].sort((a, b) => a - b);
  const width = Math.max(...all.map((box) => box.left + box.width));
  const height =
    Math.max(...all.map((box) => box.top + box.height), ...[...ways.values()].flat().map(({ y }) => y)) + RANK_GAP;
  const rowAt = ({ x }: Box, perRow: number): number => Math.floor(ranks.indexOf(x) / perRow);
  /** A turn is clear only where a route or two go round it. */
  const turns = (perRow: number): number =>
    [...ways.keys()].filter(
      ({ from, to }) => rowAt(boxes.get(from) as Box, perRow) !== rowAt(boxes.get(to) as Box, perRow),
    ).length;
  let [rows, perRow] = [1, ranks.length];
  for (let tried = ranks.length - 1; ranks.length > 3 && tried >= 2; tried--) {
    const count = Math.ceil(ranks.length / tried);
    const size = (across: number, down: number): number =>
      Math.max((width * across) / ranks.length, aspect * height * down);
    if (turns(tried) <= count && size(tried, count) < 0.85 * size(perRow, rows)) [rows, perRow] = [count, tried];
  }
  const rowOf = new Map(all.map((box) => [box.place, rowAt(box, perRow)]));
  // A row begins under the end of the last.
  const starts = [ranks[0]];
  for (let row = 1; row * perRow < ranks.length; row++)
    starts.push(starts[row - 1] + (row % 2 === 1 ? 1 : -1) * (ranks[row * perRow - 1] - ranks[(row - 1) * perRow]));
  const moved = ({ x, y }: Point, row: number): Point => ({
    x: starts[row] + (row % 2 === 1 ? -1 : 1) * (x - ranks[row * perRow]),
    y: y + row * height,
  });
  for (const [route, corners] of ways) {
    const row = rowOf.get(route.from) as number;
    if (row === rowOf.get(route.to))
      ways.set(
        route,
        corners.map((corner) => moved(corner, row)),
      );
    else ways.delete(route);
  }
  for (const box of all) {
    const row = rowOf.get(box.place) as number;
    Object.assign(box, moved(box, row), { mirrored: row % 2 === 1 });
  }
}

/** Sets the ranks of a tall picture in several columns each, and tells whether it was so tall. */
function widen(boxes: Boxes, ways: Ways): boolean {
  const all = [...boxes.values()];
  const { left, top, right, bottom } = extentOf(all, []);
  if (bottom - top < Math.max(800, right - left)) return false;
  const ranks = [...new Set(all.map(({ x }) => x))].sort((a, b) => a - b);
  const tallest = Math.ceil(Math.sqrt(all.length));
  const pitch = Math.max(...all.map(({ height }) => height)) + RANK_GAP;
  const columns = ranks.flatMap((x) => {
    const rank = all.filter((box) => box.x === x);
    return Array.from({ length: Math.ceil(rank.length / tallest) }, (_, nth) =>
      rank.slice(nth * tallest, (nth + 1) * tallest),
    );
  });
  let edge = 0;
  for (const column of columns) {
    const width = Math.max(...column.map((box) => box.width));
    for (const [nth, box] of column.entries())
      Object.assign(box, { x: edge + width / 2, y: (nth - column.length / 2) * pitch });
    edge += width + RANK_GAP;
  }
  ways.clear();
  return true;
}

/** Arranges the boxes by their routes. Those that no route touches go in rows underneath. */
export function arrange(boxes: Boxes, routes: readonly Route[], { aspect, downwards }: Shape): Ways {
  const touched = new Set(routes.flatMap(({ from, to }) => [from, to]));
  const linked = new Map([...boxes].filter(([place]) => touched.has(place)));
  const ways: Ways = linked.size > 0 ? rank(linked, mainRoutes(linked, routes), downwards) : new Map();
  if (linked.size > 0 && !downwards && !widen(linked, ways)) fold(linked, ways, aspect);
  const corners = [...ways.values()].flat();
  setBelow(
    [...boxes.values()].filter(({ place }) => !touched.has(place)),
    extentOf([...linked.values()], corners),
  );
  return ways;
}

export interface Extent {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export function extentOf(boxes: readonly Box[], points: readonly Point[]): Extent {
  const all = [
    ...points,
    ...boxes.flatMap(({ left, top, width, height }) => [
      { x: left, y: top },
      { x: left + width, y: top + height },
    ]),
  ];
  const edge = (pick: (a: number, b: number) => number, axis: 'x' | 'y'): number =>
    all.reduce((best, point) => pick(best, point[axis]), all[0]?.[axis] ?? 0);
  return {
    left: edge(Math.min, 'x'),
    top: edge(Math.min, 'y'),
    right: edge(Math.max, 'x'),
    bottom: edge(Math.max, 'y'),
  };
}

export function setBelow(boxes: readonly Box[], { left, right, bottom }: Extent): void {
  const width = Math.max(right - left, 240 * Math.sqrt(boxes.length));
  let [x, y, next] = [left, bottom + BOX_GAP, bottom + BOX_GAP];
  for (const box of boxes) {
    if (x > left && x + box.width > left + width) [x, y] = [left, next];
    Object.assign(box, { x: x + box.width / 2, y: y + box.height / 2 });
    x += box.width + BOX_GAP;
    next = Math.max(next, y + box.height + BOX_GAP);
  }
}
