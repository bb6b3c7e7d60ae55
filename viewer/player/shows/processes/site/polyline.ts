import { countWhile } from '../../../../../src/log/replay.js';
import type { Point } from '../../../board/painter.js';

export interface Pose extends Point {
  readonly angle: number;
}

/** Points joined by straight lines. Each has a `mark`, a measure along the line that never falls. */
export class Polyline {
  constructor(
    readonly points: readonly Point[],
    readonly marks: readonly number[],
  ) {}

  /** Past either end, the line goes straight on. */
  at(mark: number): Pose {
    const { points, marks } = this;
    if (points.length < 2) return { ...points[0], angle: 0 };
    const nth = Math.max(
      1,
      Math.min(
        points.length - 1,
        countWhile(marks, (one) => one <= mark),
      ),
    );
    const [from, to] = [points[nth - 1], points[nth]];
    const share = (mark - marks[nth - 1]) / (marks[nth] - marks[nth - 1] || 1);
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    return { x: from.x + share * dx, y: from.y + share * dy, angle: Math.atan2(dy, dx) };
  }
}
