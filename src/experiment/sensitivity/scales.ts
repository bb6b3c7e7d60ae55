import { sampleSkewness } from 'simple-statistics';
import { exp, log } from '../../random/portable-math.js';

/** A transformation of a figure, such as its logarithm, and the inverse. */
export interface Scale {
  to(value: number): number;
  from(value: number): number;
}

const PLAIN: Scale = { to: (value) => value, from: (value) => value };
const LOGARITHM: Scale = { to: log, from: exp };
const LOG_ODDS: Scale = { to: (share) => log(share / (1 - share)), from: (odds) => 1 / (1 + exp(-odds)) };

/**
 * The scale on which the values of a figure are nearest to normal. A share varies less near its ends, and a mean wait
 * varies more when it is long, so an interval that reaches equally far both ways would miss too often on one side.
 */
export function scaleFor(values: number[], isShare: boolean): Scale {
  if (!values.every((value) => value > 0)) return PLAIN;
  if (isShare) return values.every((value) => value < 1) ? LOG_ODDS : PLAIN;
  return Math.abs(sampleSkewness(values.map(log))) < Math.abs(sampleSkewness(values)) ? LOGARITHM : PLAIN;
}
