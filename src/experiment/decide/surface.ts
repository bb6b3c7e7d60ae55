import { dot, leastSquares } from '../../stats/least-squares.js';

/** With more axes than this, the quadratic leaves out its cross terms, which would be too many to estimate. */
const MOST_CROSSED = 14;

/** The position and size of a region: its centre, and its radius along each axis. */
export interface Extent {
  readonly centre: readonly number[];
  readonly radii: readonly number[];
}

/** A data point for fitting: a setting's coordinates and mean score. Settings of one `block` had the same seeds. */
export interface Sighting {
  readonly at: readonly number[];
  readonly value: number;
  readonly block: number;
}

/** A response surface: a fitted function that predicts a score from a setting's coordinates. */
export interface Surface {
  at(point: readonly number[]): number;
  /** The size of the gradient at the region's centre: the change for one step in the steepest direction. */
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

/**
 * The plane that fits all the sightings exactly, as it often does for a cost. Null if none fits, or they are too few.
 */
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
    // The mean squared offset, which is about 1 for a setting drawn from the region.
    const distance = dot(offsets, offsets) / (axes || 1);
    const features = [...featuresOf(offsets, true), ...blocks.map((one) => Number(one === block))];
    return { features, value, weight: 1 / (1 + (distance * distance * distance) / 4) };
  });
  const terms = featuresOf(extent.centre, true).length;
  const ridge = observations[0].features.map((_, nth) => (nth >= terms ? 0.3 : nth > axes ? 2 : nth > 0 ? 0.1 : 1e-9));
  return surfaceOf(leastSquares(observations, ridge), extent, true);
}
