import { dot, leastSquares } from '../../stats/least-squares.js';

/** With more axes than this, there would be too many products of two to estimate. */
const MOST_CROSSED = 14;

/** Where a region lies: around a centre, about so far along each axis. */
export interface Extent {
  readonly centre: readonly number[];
  readonly radii: readonly number[];
}

/** What some runs of one setting gave. Settings of one `block` had the same seeds. */
export interface Sighting {
  readonly at: readonly number[];
  readonly value: number;
  readonly block: number;
}

/** A function of a setting's coordinates. */
export interface Surface {
  at(point: readonly number[]): number;
  /** How fast it changes at the centre of its region, for one step in the steepest direction. */
  readonly slope: number;
}

const offsetsOf = (point: readonly number[], { centre, radii }: Extent): number[] =>
  point.map((value, axis) => (value - centre[axis]) / radii[axis]);

function featuresOf(offsets: readonly number[], isCurved: boolean): number[] {
  const features = [1, ...offsets];
  for (let a = 0; isCurved && a < offsets.length; a++)
    for (let b = offsets.length > MOST_CROSSED ? a : 0; b <= a; b++) features.push(offsets[a] * offsets[b]);
  return features;
}

function surfaceOf(coefficients: Float64Array, extent: Extent, isCurved: boolean): Surface {
  const slopes = extent.radii.map((radius, axis) => coefficients[1 + axis] / radius);
  return {
    at: (point) => dot(coefficients, featuresOf(offsetsOf(point, extent), isCurved)),
    slope: Math.sqrt(dot(slopes, slopes)),
  };
}

/** The plane through all the sightings, if there is one and they are enough to show it. A cost is often such a plane. */
export function planeThrough(sightings: readonly Sighting[], extent: Extent): Surface | null {
  if (sightings.length < 2 * extent.centre.length + 4) return null;
  const observations = sightings.map(({ at, value }) => ({
    features: featuresOf(offsetsOf(at, extent), false),
    value,
    weight: 1,
  }));
  const plane = surfaceOf(
    leastSquares(
      observations,
      observations[0].features.map(() => 1e-12),
    ),
    extent,
    false,
  );
  const size = sightings.reduce((most, { value }) => Math.max(most, Math.abs(value)), 0);
  return sightings.every(({ at, value }) => Math.abs(plane.at(at) - value) <= 1e-8 * size) ? plane : null;
}

/**
 * A quadratic that fits the sightings in and near a region: the response surface of Box and Wilson (1951).
 * Each block has a shift of its own, for the luck that its settings share.
 */
export function surfaceNear(sightings: readonly Sighting[], extent: Extent): Surface {
  const blocks = [...new Set(sightings.map(({ block }) => block))];
  const axes = extent.centre.length;
  const observations = sightings.map(({ at, value, block }) => {
    const offsets = offsetsOf(at, extent);
    // It is about 1 for a setting that is drawn from the region.
    const distance = dot(offsets, offsets) / (axes || 1);
    const features = [...featuresOf(offsets, true), ...blocks.map((one) => Number(one === block))];
    return { features, value, weight: 1 / (1 + (distance * distance * distance) / 4) };
  });
  const terms = featuresOf(extent.centre, true).length;
  const ridge = observations[0].features.map((_, nth) => (nth >= terms ? 0.3 : nth > axes ? 2 : nth > 0 ? 0.1 : 1e-9));
  return surfaceOf(leastSquares(observations, ridge), extent, true);
}
