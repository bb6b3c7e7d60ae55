import { countWhile } from '../../../../../src/log/replay.js';
import type { Point } from '../../../board/painter.js';

export const between = (a: Point, b: Point, share: number): Point => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

/** Rounds a line's corners by cutting them again and again (Chaikin, 1974). */
export function rounded(corners: readonly Point[], times = 4): Point[] {
  const cut = corners
    .slice(1)
    .flatMap((point, nth) => [between(corners[nth], point, 0.25), between(corners[nth], point, 0.75)]);
  const points = [corners[0], ...cut, corners[corners.length - 1]];
  return times > 1 ? rounded(points, times - 1) : points;
}

/** A line through points, that can be followed at an even pace. */
export class Curve {
  readonly length: number;
  private readonly distances = [0];

  constructor(readonly points: readonly Point[]) {
    for (let nth = 1; nth < points.length; nth++)
      this.distances.push(
        this.distances[nth - 1] + Math.hypot(points[nth].x - points[nth - 1].x, points[nth].y - points[nth - 1].y),
      );
    this.length = this.distances[points.length - 1];
  }

  /** The point that is a share of the way along it. */
  at(share: number): Point {
    const { points, distances } = this;
    const distance = Math.max(0, share) * this.length;
    const next = countWhile(distances, (reached) => reached <= distance);
    if (next >= points.length) return points[points.length - 1];
    return between(
      points[next - 1],
      points[next],
      (distance - distances[next - 1]) / (distances[next] - distances[next - 1]),
    );
  }

  /** Its points up to a share of the way. */
  upTo(share: number): Point[] {
    return [...this.points.filter((_, nth) => this.distances[nth] < share * this.length), this.at(share)];
  }
}
