import type * as Plot from '@observablehq/plot';
import { extent } from 'simple-statistics';
import { hasClock } from '../../calendar/time-text.js';
import { MILLISECONDS_IN } from '../../calendar/time-unit.js';
import { axisTime } from './axis-text.js';
import type { Axis } from './report.js';

/** Round distances between the ticks of a time axis, in seconds. */
const CLOCK_STEPS = [1, 5, 15, 30, 60, 300, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400];
/** How many characters of ticks fit under a small chart. */
const TICK_ROOM = 40;

function tickText({ percent }: Axis): (value: number) => string {
  return (value) => {
    if (percent) return `${Number((100 * value).toPrecision(6))}%`;
    const short = Number(value.toPrecision(8));
    return String(short).length > 7 && short.toExponential().length <= 7 ? short.toExponential() : String(short);
  };
}

export function scale(axis: Axis): Plot.ScaleOptions {
  return { label: axis.label || null, labelArrow: 'none', tickFormat: tickText(axis) };
}

/** An axis over the values of a sweep. If most would pile up at one end, they are spaced evenly. */
export function settingScale(axis: Axis, values: readonly number[]): Plot.ScaleOptions {
  const longest = Math.max(...values.map((value) => tickText(axis)(value).length)) + 1;
  const fitting = Math.max(2, Math.floor(TICK_ROOM / longest));
  const gaps = values.slice(1).map((value, nth) => value - values[nth]);
  const [least, span] = [Math.min(...gaps), values[values.length - 1] - values[0]];
  const usual: Plot.ScaleOptions = { ...scale(axis), labelAnchor: 'center', inset: 10 };
  if (least * fitting >= span) return { ...usual, ticks: values };
  if (Math.max(...gaps) < span / 3 || Math.max(...gaps) < 10 * least)
    return { ...usual, ticks: Math.min(5, fitting - 1) };
  const ticks = values.filter((_, nth) => nth % Math.ceil(values.length / fitting) === 0);
  return { ...usual, type: 'point', domain: values, ticks, inset: 0, label: `${axis.label} (not to scale)` };
}

/** An axis of time, with ticks at round times of day if its unit has those. */
export function timeScale(axis: Axis, times: number[]): Plot.ScaleOptions {
  const { label, clock = {} } = axis;
  const { unit } = clock;
  if (!hasClock(unit)) return { ...scale({ label: unit ? `${label}, in ${unit}` : label }), labelAnchor: 'center' };
  const seconds = (MILLISECONDS_IN[unit] as number) / 1000;
  const [from, to] = extent(times).map((time) => time * seconds);
  const least = (to - from) / 7;
  const step = CLOCK_STEPS.find((one) => one >= least) ?? 86_400 * Math.ceil(least / 86_400);
  const first = Math.ceil(from / step);
  const ticks = Array.from({ length: Math.floor(to / step) - first + 1 }, (_, nth) => ((first + nth) * step) / seconds);
  return { label: null, ticks, tickFormat: (time: number) => axisTime(axis, time).replace(', ', '\n') };
}
