/**
 * Functions that give the same last digit in every JavaScript engine, which those of `Math` do not. They use only
 * arithmetic, by the methods and coefficients of Sun's fdlibm, and so agree with Node 20, on which seeds were fixed.
 */

/** Scratch space for a number's bits. It holds nothing between calls. */
const FLOAT = new Float64Array(1);
const WORDS = new Int32Array(FLOAT.buffer);
const HIGH = new Uint8Array(Uint16Array.of(1).buffer)[0];

/** ln 2 in two parts. The first ends in so many zeros that its whole multiples are exact. */
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;

/** The sign, the exponent and the first 20 bits of the fraction. */
export function highWord(x: number): number {
  FLOAT[0] = x;
  return WORDS[HIGH];
}

/** The number with that high word, and no further bits. */
export function fromHighWord(word: number): number {
  FLOAT[0] = 0;
  WORDS[HIGH] = word;
  return FLOAT[0];
}

/** Every power of two, from the smallest up. Multiplying by one is exact, and faster than changing a number's bits. */
const POWERS = new Float64Array(2098).fill(Number.MIN_VALUE);
for (let nth = 1; nth < POWERS.length; nth++) POWERS[nth] = 2 * POWERS[nth - 1];

const twoTo = (power: number): number => POWERS[power + 1074];

// The coefficients of R in ln((1 + s) / (1 − s)) = 2s + s·R(s²).
const L1 = 0.6666666666666735;
const L2 = 0.3999999999940942;
const L3 = 0.2857142874366239;
const L4 = 0.22222198432149784;
const L5 = 0.1818357216161805;
const L6 = 0.15313837699209373;
const L7 = 0.14798198605116586;

/** The natural logarithm. It writes x as 2^k · (1 + f), with 1 + f between √½ and √2. */
export function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return Math.log(x);
  const tiny = x < 2.2250738585072014e-308;
  const normal = tiny ? x * twoTo(54) : x;
  const word = highWord(normal);
  const fraction = word & 0xfffff;
  const halved = (fraction + 0x95f64) & 0x100000;
  const power = (word >> 20) - 1023 + (halved >> 20);
  const k = tiny ? power - 54 : power;
  const f = normal * twoTo(-power) - 1;
  if (((fraction + 2) & 0xfffff) < 3) return k * LN2_HIGH - (f * f * (0.5 - f * (1 / 3)) - k * LN2_LOW - f);
  const s = f / (2 + f);
  const z = s * s;
  const w = z * z;
  const r = z * (L1 + w * (L3 + w * (L5 + w * L7))) + w * (L2 + w * (L4 + w * L6));
  if (fraction < 0x6147a || fraction > 0x6b851) return k * LN2_HIGH - (s * (f - r) - k * LN2_LOW - f);
  const half = 0.5 * f * f;
  return k * LN2_HIGH - (half - (s * (half + r) + k * LN2_LOW) - f);
}

/** ln(1 + x) for x of 0 or more, without the loss of rounding 1 + x. */
export function log1p(x: number): number {
  if (x < 1.862645149230957e-9) return x - x * x * 0.5;
  if (x === Infinity) return x;
  let [k, f, lost] = [0, x, 0];
  if (highWord(x) >= 0x3fda827a) {
    const exact = x < 9007199254740992;
    const sum = exact ? 1 + x : x;
    const word = highWord(sum);
    const fraction = word & 0xfffff;
    k = (word >> 20) - 1023;
    if (exact) lost = (k > 0 ? 1 - (sum - x) : x - (sum - 1)) / sum;
    if (fraction >= 0x6a09e) k++;
    f = sum * twoTo(-k) - 1;
    if (fraction === 0 || fraction > 0xffffc)
      return k * LN2_HIGH - (0.5 * f * f * (1 - (2 / 3) * f) - (k * LN2_LOW + lost) - f);
  }
  const half = 0.5 * f * f;
  const s = f / (2 + f);
  const z = s * s;
  const r = z * (L1 + z * (L2 + z * (L3 + z * (L4 + z * (L5 + z * (L6 + z * L7))))));
  return k === 0 ? f - (half - s * (half + r)) : k * LN2_HIGH - (half - (s * (half + r) + (k * LN2_LOW + lost)) - f);
}

/** e to the power x. It writes x as k · ln 2 + r, with r at most ½ ln 2 from 0. */
export function exp(x: number): number {
  if (!(x <= 709.782712893384 && x >= -745.1332191019411)) return Math.exp(x);
  if (x === 1) return Math.E;
  const size = highWord(x) & 0x7fffffff;
  if (size < 0x3e300000) return 1 + x;
  const sign = x < 0 ? -1 : 1;
  const k = size <= 0x3fd62e42 ? 0 : size < 0x3ff0a2b2 ? sign : Math.trunc(Math.LOG2E * x + sign / 2);
  const high = x - k * LN2_HIGH;
  const low = k * LN2_LOW;
  const r = high - low;
  const t = r * r;
  const tail = 6.613756321437934e-5 + t * (-1.6533902205465252e-6 + t * 4.1381367970572385e-8);
  const c = r - t * (0.16666666666666602 + t * (-2.7777777777015593e-3 + t * tail));
  if (k === 0) return 1 - ((r * c) / (c - 2) - r);
  const y = 1 - (low - (r * c) / (2 - c) - high);
  if (k > 1023) return y * 2 * twoTo(1023);
  return k >= -1021 ? y * twoTo(k) : y * twoTo(k + 1000) * twoTo(-1000);
}

/** x to the power 1 / `degree`, for x above 0. */
export function root(x: number, degree: number): number {
  if (degree === 1) return x;
  return degree === 2 ? Math.sqrt(x) : exp(log(x) / degree);
}
