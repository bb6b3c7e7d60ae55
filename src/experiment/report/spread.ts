import { type Frequencies, merged, quantileOf } from '../../stats/frequencies.js';
import type { Row } from '../plan.js';
import type { Chart } from './report.js';

const BINS = 30;
/** The share of the observations that the chart covers. A long tail would squeeze all the bars into a corner. */
const SHOWN = 0.99;

/** All the observations of each tally, keyed by the prefix of its measures' names. */
export function pooledTallies(rows: Iterable<Row>): Map<string, Frequencies> {
  const tables = new Map<string, Frequencies>();
  for (const row of rows) {
    for (const [prefix, table] of Object.entries(('outcome' in row && row.tallies) || {}))
      if (table.values.length > 0) tables.set(prefix, merged(tables.get(prefix) ?? { values: [], counts: [] }, table));
  }
  return tables;
}

/** A histogram of one tally for each named setting, all on one scale. */
export function spreadChart(label: string, tables: readonly (readonly [name: string, table: Frequencies])[]): Chart {
  const least = Math.min(...tables.map(([, { values }]) => values[0]));
  const most = Math.max(...tables.map(([, table]) => quantileOf(table, SHOWN)));
  const isWhole = tables.every(([, { values }]) => Array.from(values).every(Number.isInteger));
  const width = (isWhole ? Math.ceil((most - least) / BINS) : (most - least) / BINS) || 1;
  const bars = tables.flatMap(([series, { values, counts }]) => {
    const bins = new Array<number>(Math.floor((most - least) / width) + 1).fill(0);
    let total = 0;
    for (let nth = 0; nth < values.length; nth++) {
      total += counts[nth];
      const bin = Math.floor((values[nth] - least) / width);
      if (bin < bins.length) bins[bin] += counts[nth];
    }
    return bins.map((count, bin) => ({
      series,
      from: least + bin * width,
      to: least + (bin + 1) * width,
      share: count / total,
    }));
  });
  return {
    type: 'histograms',
    title: `The spread of ${label}`,
    note: 'It counts every observation of every run. Up to 1% of them, the highest, lie beyond the chart.',
    x: { label },
    y: { label: '', percent: true },
    bars,
  };
}
