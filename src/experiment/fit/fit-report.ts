import { mean, quantileSorted, sampleStandardDeviation } from 'simple-statistics';
import { counted } from '../../input/show.js';
import type { Law } from '../../stats/families.js';
import type { Block, Chart, Report } from '../report/report.js';
import { type Fit, type Fitting, passes } from './fit.js';

export const HISTOGRAM_TITLE = 'The values, and the best fits';

const PLOTTED = 3;
const DOTS = 200;

const brief = (value: number): number => Number(value.toPrecision(5));
const steps = (count: number): number[] => Array.from({ length: count }, (_, nth) => nth);

/** The value that a law gives a share `p` below, by bisection from around the values. */
function quantileOf({ below }: Law, p: number, values: readonly number[]): number {
  let [low, high] = [values[0], values[values.length - 1]];
  for (let tries = 0; tries < 60 && (below(low) > p || below(high) < p); tries++)
    [low, high] = [low - (high - low), high + (high - low)];
  for (let step = 0; step < 100; step++) {
    const middle = (low + high) / 2;
    if (below(middle) < p) low = middle;
    else high = middle;
  }
  return high;
}

function histogram({ values, laws, result }: Fitting, fits: readonly Fit[]): Chart {
  // A far tail would squeeze all the rest into one bar.
  const [least, most] = [0.005, 0.995].map((p) => quantileSorted(values, p));
  const shown =
    most > least ? values.filter((x) => x >= 1.5 * least - 0.5 * most && x <= 1.5 * most - 0.5 * least) : values;
  const span = shown[shown.length - 1] - shown[0];
  // Rounded values get bars of a whole number of their steps, or some bars would hold more of them than others.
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

function quantilePlot({ values, laws }: Fitting, { distribution }: Fit): Chart {
  const dots = Math.min(DOTS, values.length);
  const points = steps(dots).map((nth) => {
    const rank = Math.round((nth * (values.length - 1)) / (dots - 1));
    const x = quantileOf(laws.get(distribution) as Law, (rank + 0.5) / values.length, values);
    return { x, y: values[rank], series: '', interval: null };
  });
  const title = `Q–Q plot of the ${distribution}: a good fit lies along the line`;
  return { type: 'diagonal', title, x: { label: `${distribution} quantiles` }, y: { label: 'observed' }, points };
}

export function fitReport(fitting: Fitting, file: string): Report {
  const { values, result } = fitting;
  const { column, count, unit, fits, skipped, warnings } = result;
  const choice = fits.find(passes);
  const plotted = fits.filter((fit, nth) => nth < PLOTTED || fit === choice);
  const range = `from ${brief(values[0])} to ${brief(values[count - 1])}`;
  const times = unit ? ` Its times are read as h:mm or h:mm:ss, and given in ${unit}.` : '';
  const table = {
    columns: ['Distribution', 'Parameters', 'AIC', 'Behind by', 'KS distance', 'p', 'Fits'],
    rows: fits.map((fit) => [
      fit.distribution,
      fit.code.slice(fit.code.lastIndexOf('{') + 2, -3),
      fit.aic.toFixed(1),
      (fit.aic - fits[0].aic).toFixed(1),
      fit.ks.toFixed(4),
      fit.p < 0.001 ? '<0.001' : fit.p.toFixed(3),
      passes(fit) ? 'yes' : 'no',
    ]),
    words: [0, 1],
  };
  const blocks: Block[] = [
    ...warnings.map((warning) => ({ warning })),
    {
      text: `${counted(count, 'value')} ${range}, with mean ${brief(mean(values))} and sd ${brief(sampleStandardDeviation(values))}.${times}`,
    },
    {
      label: choice
        ? `The ${choice.distribution} fits best. To use it in a model:`
        : `None fits. The nearest is the ${fits[0].distribution}:`,
      command: (choice ?? fits[0]).code,
    },
    { table },
    {
      text: 'A lower AIC is better, and within 2 is a tie. The KS distance is the widest gap between the shares of values that the data and the distribution put below a point. A p under 0.05 rules a distribution out; a higher one does not prove it.',
    },
    ...(skipped.length > 0
      ? [
          {
            text: `Not fitted: ${skipped.map(({ distribution, reason }) => `${distribution} (${reason})`).join(', ')}.`,
          },
        ]
      : []),
    { chart: histogram(fitting, plotted) },
    ...plotted.map((fit) => ({ chart: quantilePlot(fitting, fit) })),
  ];
  return { title: `${column} in ${file}`, blocks };
}
