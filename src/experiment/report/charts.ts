import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom/worker';
import { extent } from 'simple-statistics';
import { clip } from '../../input/show.js';
import { hasClock, SECONDS_IN, timeText } from '../../input/time-unit.js';
import type { Axis, Chart, ChartPoint } from './report.js';

export const PALETTE = [
  '#1f63c9',
  '#e07b00',
  '#138a5c',
  '#c7307d',
  '#7a4fc4',
  '#8a6a1c',
  '#1a9fb8',
  '#d13030',
  '#5c6b7a',
  '#7d9c12',
];
const WIDTH = 860;
const HOLLOW = { fill: 'white', r: 5 };

type Options = Plot.PlotOptions;

function scale({ label, percent }: Axis): Plot.ScaleOptions {
  const tickFormat = (value: number): string =>
    percent ? `${Number((100 * value).toPrecision(6))}%` : String(Number(value.toPrecision(8)));
  return { label, labelArrow: 'none', tickFormat };
}

/** The series of a chart, in the order of their colours. */
export function seriesOf(chart: Chart): string[] {
  return 'points' in chart ? [...new Set(chart.points.map(({ series }) => series))] : [];
}

const low = ({ y, interval }: ChartPoint): number => interval?.[0] ?? y;
const high = ({ y, interval }: ChartPoint): number => interval?.[1] ?? y;
const isDoubtful = ({ doubtful }: ChartPoint): boolean => doubtful === true;
const marginFor = (labels: readonly string[]): number =>
  24 + 7.5 * Math.max(...labels.map((label) => Math.min(44, label.length)));

/** Lines in their bands, over a numeric axis. */
function lines(chart: Chart, points: ChartPoint[]): Options {
  const xs = [...new Set(points.map(({ x }) => x as number))];
  const channels = { x: 'x', y: 'y', z: 'series' };
  return {
    height: 340,
    marginLeft: 60,
    x: { ...scale(chart.x), labelAnchor: 'center', inset: 10, ...(xs.length <= 12 && { ticks: xs }) },
    y: { ...scale(chart.y), grid: true, zero: true, nice: true },
    color: { domain: seriesOf(chart), range: PALETTE },
    marks: [
      Plot.areaY(points, { x: 'x', y1: low, y2: high, z: 'series', fill: 'series', fillOpacity: 0.15, sort: 'x' }),
      Plot.line(points, { ...channels, stroke: 'series', sort: 'x' }),
      Plot.dot(points, { ...channels, fill: 'series', r: 3 }),
      Plot.dot(points.filter(isDoubtful), { ...channels, stroke: 'series', ...HOLLOW }),
    ],
  };
}

/** A dot and its whiskers in each named row. */
function whiskers(chart: Chart, points: ChartPoint[]): Options {
  const names = points.map(({ x }) => String(x));
  return {
    height: 70 + 26 * points.length,
    marginLeft: marginFor(names),
    x: { ...scale(chart.y), labelAnchor: 'center', grid: true, nice: true },
    y: { domain: names, label: null, tickFormat: (name: string) => clip(name, 44) },
    marks: [
      Plot.ruleY(points, { y: 'x', x1: low, x2: high, stroke: PALETTE[0], strokeWidth: 2 }),
      Plot.dot(points, { y: 'x', x: 'y', fill: PALETTE[0], r: 4 }),
      Plot.dot(points.filter(isDoubtful), { y: 'x', x: 'y', stroke: PALETTE[0], ...HOLLOW }),
    ],
  };
}

/** In seconds. */
const CLOCK_STEPS = [1, 5, 15, 30, 60, 300, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400];

/** An axis of time, with ticks at round times of day if its unit has those. */
function timeScale({ label, unit }: Axis, times: readonly number[]): Plot.ScaleOptions {
  if (!hasClock(unit)) return scale({ label: unit ? `${label}, in ${unit}` : label });
  const seconds = SECONDS_IN[unit] as number;
  const [from, to] = extent(times as number[]).map((time) => time * seconds);
  const least = (to - from) / 7;
  const step = CLOCK_STEPS.find((one) => one >= least) ?? 86_400 * Math.ceil(least / 86_400);
  const first = Math.ceil(from / step);
  const ticks = Array.from({ length: Math.floor(to / step) - first + 1 }, (_, nth) => ((first + nth) * step) / seconds);
  return { label: null, ticks, tickFormat: (time: number) => timeText(time, unit).replace(', ', '\n') };
}

function curves(chart: Chart & { points: readonly ChartPoint[] }): Options {
  const points = [...chart.points];
  const line = Plot.line(points, { x: 'x', y: 'y', z: 'series', stroke: 'series', clip: chart.type === 'densities' });
  const common = { height: 340, marginLeft: 60, marginRight: 30, color: { domain: seriesOf(chart), range: PALETTE } };
  const [x, y] = [
    { ...scale(chart.x), labelAnchor: 'center' },
    { ...scale(chart.y), grid: true, nice: true },
  ] as const;
  if (chart.type === 'densities') {
    const top = 1.3 * Math.max(...chart.bars.map(({ height }) => height));
    const bars = Plot.rectY([...chart.bars], { x1: 'from', x2: 'to', y: 'height', fill: '#c9d1de', insetLeft: 0.5 });
    return { ...common, x, y: { ...y, domain: [0, top] }, marks: [bars, line] };
  }
  if (chart.type === 'diagonal') {
    const ends = extent(points.flatMap((point) => [point.x as number, point.y])).map((end) => [end, end]);
    return {
      ...common,
      x,
      y,
      marks: [Plot.line(ends, { stroke: '#8894a6' }), Plot.dot(points, { x: 'x', y: 'y', fill: 'series', r: 2.5 })],
    };
  }
  const band = Plot.areaY(points, { x: 'x', y1: low, y2: high, z: 'series', fill: 'series', fillOpacity: 0.15 });
  const times = timeScale(
    chart.x,
    points.map((point) => point.x as number),
  );
  return { ...common, x: { ...x, ...times }, y: { ...y, zero: true }, marks: [band, line] };
}

function optionsOf(chart: Chart): Options {
  if (chart.type === 'series' || chart.type === 'densities' || chart.type === 'diagonal') return curves(chart);
  if (chart.type === 'intervals')
    return (typeof chart.points[0].x === 'number' ? lines : whiskers)(chart, [...chart.points]);
  if (chart.type === 'grid') {
    const cells = [...chart.cells];
    const domain = (axis: 'x' | 'y'): string[] => [...new Set(cells.map((cell) => cell[axis]))];
    const ink = ({ rate }: { rate: number }): string => (rate > 0.55 ? 'white' : 'black');
    return {
      height: 80 + 44 * domain('y').length,
      marginLeft: 60,
      x: { label: chart.x.label, domain: domain('x'), type: 'band' },
      y: { label: chart.y.label, domain: domain('y'), type: 'band' },
      color: { scheme: 'greens', domain: [0, 1] },
      marks: [
        Plot.cell(cells, { x: 'x', y: 'y', fill: 'rate' }),
        Plot.text(cells, { x: 'x', y: 'y', text: 'note', fill: ink, fontSize: 12 }),
      ],
    };
  }
  const names = [...new Set(chart.bars.map(({ series }) => series))];
  return {
    height: 70 + 64 * names.length,
    marginLeft: marginFor(names),
    marginRight: 50,
    x: { ...scale(chart.x), labelAnchor: 'center', grid: true },
    y: { ...scale(chart.y), axis: 'right', ticks: 2 },
    fy: { domain: names, label: null, axis: 'left', padding: 0.2, tickFormat: (name: string) => clip(name, 44) },
    marks: [
      Plot.rectY([...chart.bars], { x1: 'from', x2: 'to', y: 'share', fy: 'series', fill: PALETTE[0] }),
      Plot.ruleY([0]),
    ],
  };
}

/** A chart as SVG markup. */
export function chartSvg(chart: Chart): string {
  const { document } = parseHTML('<html><body></body></html>');
  const common = { document, width: WIDTH, marginTop: 32, marginBottom: 44, style: { fontSize: '13px' } };
  return Plot.plot({ ...common, ...optionsOf(chart) }).outerHTML;
}
