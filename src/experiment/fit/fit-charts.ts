import { quantileSorted } from 'simple-statistics';
import { counted } from '../../input/show.js';
import { type Law, quantileOf } from '../../stats/fitting/laws.js';
import type { Rise } from '../../stats/fitting/observed.js';
import type { Chart, ChartPoint } from '../report/report.js';
import type { PeriodRate } from './arrival-pattern.js';
import type { Fit, Fitting } from './fit.js';

export const HISTOGRAM_TITLE = 'The values, and the best fits';

const DOTS = 200;

const steps = (count: number): number[] => Array.from({ length: count }, (_, nth) => nth);

/** At most `DOTS` steps of the empirical distribution function, evenly spread, including the first and the last. */
function thinned(rises: readonly Rise[]): Rise[] {
  const dots = Math.min(DOTS, rises.length);
  return steps(dots).map((nth) => rises[Math.round((nth * (rises.length - 1)) / (dots - 1))]);
}

export function histogram({ observed: { values }, laws, result }: Fitting, fits: readonly Fit[]): Chart {
  // A far tail would squeeze all the rest into one bar.
  const [least, most] = [0.005, 0.995].map((p) => quantileSorted(values, p));
  const shown =
    most > least ? values.filter((x) => x >= 1.5 * least - 0.5 * most && x <= 1.5 * most - 0.5 * least) : values;
  const span = shown[shown.length - 1] - shown[0];
  // Make a bar's width a multiple of the rounding step, or some bars would cover more possible values than others.
  const grain = shown.reduce((gap, x, nth) => (x > shown[nth - 1] ? Math.min(gap, x - shown[nth - 1]) : gap), span);
  const width = grain * Math.ceil(span / grain / Math.min(60, 2 * Math.cbrt(shown.length) + 2));
  const start = shown[0] - grain / 2;
  const counts = steps(Math.floor((span + grain / 2) / width) + 1).fill(0);
  for (const x of shown) counts[Math.min(counts.length - 1, Math.floor((x - start) / width))]++;
  const bars = counts.map((count, nth) => ({
    from: start + nth * width,
    to: start + (nth + 1) * width,
    height: count / values.length / width,
  }));
  const points = fits.flatMap(({ distribution }) =>
    steps(DOTS).map((nth) => {
      const x = start + ((nth + 0.5) / DOTS) * counts.length * width;
      return {
        x,
        y: Math.exp((laws.get(distribution) as Law).logDensity(x)) || 0,
        series: distribution,
        interval: null,
      };
    }),
  );
  const left = values.length - shown.length;
  const title = `${HISTOGRAM_TITLE}${left > 0 ? ` (${counted(left, 'far value is', 'far values are')} off the chart)` : ''}`;
  return { type: 'densities', title, x: { label: result.column }, y: { label: 'density' }, bars, points };
}

/** A survival curve, for censored data. A histogram would show only the values that were short enough to be seen. */
export function survivalChart({ observed, laws, result }: Fitting, fits: readonly Fit[]): Chart {
  const rises = thinned(observed.rises);
  const line = (series: string, below: (rise: Rise) => number): ChartPoint[] =>
    rises.map((rise) => ({ x: rise.high, y: 1 - below(rise), series, interval: null }));
  const fitted = fits.flatMap(({ distribution }) =>
    line(distribution, ({ high }) => (laws.get(distribution) as Law).below(high)),
  );
  const [title, y] = [
    `${HISTOGRAM_TITLE}: the share that lasts longer`,
    { label: 'share', percent: true, least: 0, span: [0, 1] as const },
  ];
  return {
    type: 'series',
    title,
    x: { label: result.column },
    y,
    points: [...line('observed', ({ after }) => after), ...fitted],
    marks: [],
  };
}

export function quantilePlot({ observed: { rises, values }, laws }: Fitting, { distribution }: Fit): Chart {
  const points = thinned(rises).map(({ value, before, after }) => {
    const x = quantileOf(laws.get(distribution) as Law, (before + after) / 2, [values[0], values[values.length - 1]]);
    return { x, y: value, series: '', interval: null };
  });
  const title = `Q–Q plot of the ${distribution}: a good fit lies along the line`;
  return { type: 'diagonal', title, x: { label: `${distribution} quantiles` }, y: { label: 'observed' }, points };
}

/** A chart of arrival rates, each with the score interval of a Poisson count. `place` gives a period's x value. */
export function rateChart(
  periods: readonly PeriodRate[],
  label: string,
  place: (nth: number) => number | string,
): Chart {
  const points = periods.flatMap(({ arrivals, hours, perHour }, nth) => {
    const [centre, half] = [arrivals + 1.92, 1.96 * Math.sqrt(arrivals + 0.96)];
    const interval = [Math.max(0, centre - half) / hours, (centre + half) / hours] as const;
    return perHour === null ? [] : [{ x: place(nth), y: perHour, series: '', interval }];
  });
  return {
    type: 'intervals',
    title: `Arrivals by ${label}`,
    x: { label },
    y: { label: 'arrivals an hour', least: 0 },
    points,
  };
}
