interface Vertex {
  readonly point: readonly number[];
  readonly value: number;
}

function descend(cost: (point: readonly number[]) => number, start: readonly number[], flat: number): Vertex {
  const vertex = (point: readonly number[]): Vertex => {
    const value = cost(point);
    return { point, value: Number.isNaN(value) ? Infinity : value };
  };
  let simplex = [start, ...start.map((value, nth) => start.with(nth, value + 0.5))].map(vertex);
  for (let step = 0; step < 300 * start.length; step++) {
    simplex.sort((a, b) => a.value - b.value);
    const [best, worst, others] = [simplex[0], simplex[start.length], simplex.slice(0, -1)];
    const size = Math.max(
      ...simplex.flatMap(({ point }) => point.map((value, nth) => Math.abs(value - best.point[nth]))),
    );
    if (worst.value - best.value < flat || size < 1e-8 || (size < 1e-5 && worst.value - best.value < 1e-9)) break;
    const centre = start.map((_, nth) => others.reduce((sum, { point }) => sum + point[nth], 0) / others.length);
    const along = (share: number): Vertex =>
      vertex(centre.map((value, nth) => value + share * (worst.point[nth] - value)));
    let next = along(-1);
    if (next.value < best.value) next = [next, along(-2)].reduce((a, b) => (b.value < a.value ? b : a));
    else if (next.value >= others[others.length - 1].value) {
      const inner = along(next.value < worst.value ? -0.5 : 0.5);
      next = inner.value < Math.min(next.value, worst.value) ? inner : worst;
    }
    const halfway = ({ point }: Vertex): Vertex => vertex(point.map((value, nth) => (value + best.point[nth]) / 2));
    simplex = next === worst ? [best, ...simplex.slice(1).map(halfway)] : [...others, next];
  }
  return simplex.reduce((a, b) => (b.value < a.value ? b : a));
}

/** The lowest point that Nelder and Mead's method finds from any of the starts. Its first steps are of 0.5. */
export function minimise(
  cost: (point: readonly number[]) => number,
  ...starts: (readonly number[])[]
): readonly number[] {
  return starts.map((start) => descend(cost, start, 0)).reduce((a, b) => (b.value < a.value ? b : a)).point;
}

/** As `minimise`, but it stops once the cost varies by less than `flat`. */
export function minimiseRoughly(
  cost: (point: readonly number[]) => number,
  start: readonly number[],
  flat: number,
): readonly number[] {
  return descend(cost, start, flat).point;
}
