import { Routes } from '../../../../../src/log/routes.js';
import type { SitePlan } from '../../../../../src/log/space-events.js';
import type { Point } from '../../../board/painter.js';

/** Each place is fitted to its distances from at most this many others. */
const MOST_PIVOTS = 60;
const ROUNDS = 200;

/**
 * Finds positions for a site that has only lengths, so that straight distances come close to those. It is stress
 * majorisation (Gansner, Koren and North, 2004), begun from the distances to places that are far apart.
 */
export function arrange({ places, paths, distances }: SitePlan): Point[] {
  const ways = [...paths, ...distances].map(([from, to, length]) => [from, to, length, false] as const);
  const undirected = new Routes({ places, paths: ways, distances: [] });
  const longest = ways.reduce((most, [, , length]) => Math.max(most, length), 0) || 1;
  const apart = (a: number, b: number): number => {
    const length = undirected.toward(b).lengths[a];
    return length < Infinity ? Math.max(length, longest / 50) : 1.5 * longest;
  };
  const all = [...places.keys()];
  const pivots = [0];
  const nearest = all.map((place) => (place === 0 ? 0 : apart(place, 0)));
  while (pivots.length < Math.min(MOST_PIVOTS, all.length)) {
    const furthest = all.reduce((best, place) => (nearest[place] > nearest[best] ? place : best));
    pivots.push(furthest);
    for (const place of all) nearest[place] = place === furthest ? 0 : Math.min(nearest[place], apart(place, furthest));
  }
  const [, east = 0, south = 0] = pivots;
  // The small turn keeps the places off one line, which they could never leave.
  const points = all.map((place) => ({
    x: -apart(place, east),
    y: -apart(place, south) + (Math.sin(place) * longest) / 20,
  }));
  const others = all.map(() => [...pivots]);
  for (const [from, to] of all.length > MOST_PIVOTS ? ways : [])
    for (const [a, b] of [
      [from, to],
      [to, from],
    ])
      if (others[a].length < 2 * MOST_PIVOTS) others[a].push(b);
  const wanted = others.map((some, place) => some.map((other) => apart(place, other)));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [place, point] of points.entries()) {
      let [x, y, total] = [0, 0, 0];
      others[place].forEach((other, nth) => {
        if (other === place) return;
        const [length, to] = [wanted[place][nth], points[other]];
        const stretch = length / (Math.hypot(point.x - to.x, point.y - to.y) || 1);
        x += (to.x + stretch * (point.x - to.x)) / length ** 2;
        y += (to.y + stretch * (point.y - to.y)) / length ** 2;
        total += 1 / length ** 2;
      });
      if (total > 0) Object.assign(point, { x: x / total, y: y / total });
    }
  }
  // Screens are wide, so its longest reach is turned to lie across.
  const angle = Math.atan2(points[east].y - points[0].y, points[east].x - points[0].x);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map(({ x, y }) => ({ x: x * cos + y * sin, y: y * cos - x * sin }));
}
