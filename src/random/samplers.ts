import { gammaln } from 'simple-statistics';
import { exp, log, root } from './portable-math.js';

/**
 * Sampling algorithms. None keeps a spare value between calls, so a stream's saved state
 * is all that a resume needs.
 */
export interface Uniforms {
  /** Uniform between 0 and 1, and never either. */
  next(): number;
}

/** Marsaglia's polar method. */
export function standardNormal(source: Uniforms): number {
  for (;;) {
    const x = 2 * source.next() - 1;
    const y = 2 * source.next() - 1;
    const square = x * x + y * y;
    if (square < 1 && square > 0) return x * Math.sqrt((-2 * log(square)) / square);
  }
}

/** Marsaglia and Tsang (2000), with their boost for shapes below 1. The scale is 1. */
export function standardGamma(source: Uniforms, shape: number): number {
  if (shape < 1) return standardGamma(source, shape + 1) * root(source.next(), shape);
  const d = shape - 1 / 3;
  const c = 1 / Math.sqrt(9 * d);
  for (;;) {
    const z = standardNormal(source);
    const base = 1 + c * z;
    const v = base * base * base;
    if (v <= 0) continue;
    const u = source.next();
    // Their squeeze spares most draws two logarithms. With its margin, it passes none that rounding would fail below.
    if ((d < 1e9 && u < 0.999 - 0.0331 * z * z * z * z) || log(u) < (z * z) / 2 + d * (1 - v + log(v))) return d * v;
  }
}

/** One gamma draw's share of two. Small shapes give draws that round to 0, so their boost is kept as a logarithm. */
export function standardBeta(source: Uniforms, alpha: number, beta: number): number {
  if (alpha >= 1 && beta >= 1) {
    const first = standardGamma(source, alpha);
    return first / (first + standardGamma(source, beta));
  }
  const logGamma = (shape: number): number =>
    shape < 1 ? logGamma(shape + 1) + log(source.next()) / shape : log(standardGamma(source, shape));
  const first = logGamma(alpha);
  return 1 / (1 + exp(logGamma(beta) - first));
}

/** Halves the trials by drawing the median of their uniforms (Knuth, volume 2, 3.4.1), until few enough are left to count. */
export function binomial(source: Uniforms, trials: number, p: number): number {
  if (p <= 0 || p >= 1) return p <= 0 ? 0 : trials;
  if (trials > 32) {
    const rank = 1 + Math.floor(trials / 2);
    const median = standardBeta(source, rank, trials + 1 - rank);
    return median >= p
      ? binomial(source, rank - 1, p / median)
      : rank + binomial(source, trials - rank, (p - median) / (1 - median));
  }
  let count = 0;
  for (let trial = 0; trial < trials; trial++) if (source.next() < p) count++;
  return count;
}

/** Knuth's product of uniforms for small means; Hörmann's transformed rejection (PTRS, 1993) from 10 up. */
export function poisson(source: Uniforms, mean: number): number {
  if (mean < 10) {
    const floor = exp(-mean);
    let count = 0;
    for (let product = source.next(); product > floor; product *= source.next()) count++;
    return count;
  }
  const b = 0.931 + 2.53 * Math.sqrt(mean);
  const a = -0.059 + 0.02483 * b;
  const envelope = 1.1239 + 1.1328 / (b - 3.4);
  const sure = 0.9277 - 3.6224 / (b - 2);
  for (;;) {
    const u = source.next() - 0.5;
    const v = source.next();
    const edge = 0.5 - Math.abs(u);
    const count = Math.floor(((2 * a) / edge + b) * u + mean + 0.43);
    if (edge >= 0.07 && v <= sure) return count;
    if (count < 0) continue;
    const height = log((v * envelope) / (a / (edge * edge) + b));
    if (height <= count * log(mean) - mean - gammaln(count + 1)) return count;
  }
}

/** The inverse of the triangular distribution function. */
export function triangular(source: Uniforms, min: number, mode: number, max: number): number {
  const u = source.next();
  const span = max - min;
  return u * span < mode - min
    ? min + Math.sqrt(u * span * (mode - min))
    : max - Math.sqrt((1 - u) * span * (max - mode));
}

/** The index of the first running total above a uniform draw, by bisection. */
export function weightedIndex(source: Uniforms, totals: readonly number[]): number {
  const mark = source.next() * totals[totals.length - 1];
  let low = 0;
  let high = totals.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (totals[middle] > mark) high = middle;
    else low = middle + 1;
  }
  return low;
}

const LAYERS = 256;
const TAIL = 7.69711747013105;
const LAYER_AREA = 0.003949659822581556;
/** The right edge of each layer of the ziggurat, from the base (stretched to cover the tail) up to the peak. */
const EDGES = new Float64Array(LAYERS + 1);
EDGES.set([LAYER_AREA / exp(-TAIL), TAIL]);
for (let layer = 2; layer < LAYERS; layer++) {
  EDGES[layer] = -log(LAYER_AREA / EDGES[layer - 1] + exp(-EDGES[layer - 1]));
}

/** Marsaglia and Tsang's ziggurat (2000), with mean 1. 98% of draws need one integer and no logarithm. */
export function standardExponential(source: Uniforms & { int32(): number }): number {
  const bits = source.int32();
  const layer = bits & 255;
  const x = (((bits >>> 8) + 0.5) / 16777216) * EDGES[layer];
  return x < EDGES[layer + 1] ? x : +pastTheEdge(source, layer, x);
}

function pastTheEdge(source: Uniforms & { int32(): number }, layer: number, x: number): number {
  if (layer === 0) return TAIL - log(source.next());
  const [low, high] = [exp(-EDGES[layer]), exp(-EDGES[layer + 1])];
  return low + source.next() * (high - low) < exp(-x) ? x : standardExponential(source);
}
