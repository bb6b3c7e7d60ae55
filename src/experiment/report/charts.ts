import * as Plot from '@observablehq/plot';
import { extent } from 'simple-statistics';
import { axisTime, pointFigure } from './axis-text.js';
import { shortLabels } from './labels.js';
import { mapChart } from './map-chart.js';
import type { Axis, Chart, ChartPoint } from './report.js';
import { scale, settingScale, timeScale } from './scales.js';

const PALETTE = [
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
/**
 * Chart widths in pixels. A small chart stays readable when shrunk to fit a phone, and a wide chart scrolls instead.
 */
const [SMALL, WIDE] = [420, 860];
const HOLLOW = { fill: 'white', r: 5 };
const WINNER = { r: 9, stroke: '#1b2230', strokeWidth: 2.5 };
const LIMIT = { stroke: '#d13030', strokeDasharray: '6 4', strokeWidth: 1.5 };
const LEFT = 62;
const LABEL_LENGTH = 50;
/** Past this many cells along a side, a grid shows only their shades. */
const MOST_NOTED = 16;

type Options = Plot.PlotOptions;
type Of<Type> = Extract<Chart, { type: Type }>;

/** The series of a chart, in the order of their colours. */
function seriesOf(chart: Chart): string[] {
  return 'points' in chart ? [...new Set(chart.points.map(({ series }) => series))] : [];
}

const isMissing = ({ y }: ChartPoint): boolean => Number.isNaN(y);
const isDoubtful = (point: ChartPoint): boolean => point.doubtful === true && !isMissing(point);
const isBest = ({ best }: { best?: boolean | undefined }): boolean => best === true;
const limitsOn = ({ limits = [] }: Axis): number[] => limits.map(({ value }) => value);
const colours = (chart: Chart): Plot.ScaleOptions => ({ domain: seriesOf(chart), range: PALETTE });

/** Functions for the ends of a point's interval. The low end is cut off at the axis's `least` value. */
function endsOn({ least = -Infinity }: Axis): Record<'low' | 'high', (point: ChartPoint) => number> {
  return {
    low: ({ y, interval }) => Math.max(least, interval?.[0] ?? y),
    high: ({ y, interval }) => interval?.[1] ?? y,
  };
}

function bandsOf(chart: Chart, points: ChartPoint[]): Plot.Markish[] {
  const { low, high } = endsOn(chart.y);
  const [bottom, top] = [0, 1].map((side) => (point: ChartPoint) => point.range?.[side]);
  const edge = { x: 'x', z: 'series', stroke: 'series', strokeWidth: 1, strokeDasharray: '1 3' };
  const ranges = [
    Plot.areaY(points, { x: 'x', y1: bottom, y2: top, z: 'series', fill: 'series', fillOpacity: 0.07 }),
    ...[bottom, top].map((y) => Plot.line(points, { ...edge, y })),
  ];
  return [
    ...(points.some(({ range }) => range) ? ranges : []),
    Plot.areaY(points, { x: 'x', y1: low, y2: high, z: 'series', fill: 'series', fillOpacity: 0.15 }),
    Plot.line(points, { x: 'x', y: 'y', z: 'series', stroke: 'series' }),
  ];
}

/** A line for each series with its confidence band, over a numeric axis. */
function lines(chart: Of<'intervals'>): Options {
  const points = chart.points.toSorted((a, b) => Number(a.x) - Number(b.x));
  const xs = [...new Set(points.map(({ x }) => Number(x)))];
  const { low, high } = endsOn(chart.y);
  const { span = [], least = -Infinity } = chart.y;
  const missing = points.filter(isMissing);
  return {
    height: 290,
    x: settingScale(chart.x, xs),
    y: { ...scale(chart.y), grid: true, zero: true, nice: true, ticks: 5 },
    color: colours(chart),
    marks: [
      Plot.ruleY(
        span.map((end) => Math.max(least, end)),
        { strokeOpacity: 0 },
      ),
      ...bandsOf(chart, points),
      // A point between two gaps has no band.
      missing.length > 0
        ? Plot.ruleX(points, { x: 'x', y1: low, y2: high, stroke: 'series', strokeOpacity: 0.4 })
        : null,
      Plot.dot(points, { x: 'x', y: 'y', fill: 'series', r: xs.length > 40 ? 1.5 : 3 }),
      Plot.dot(points.filter(isDoubtful), { x: 'x', y: 'y', stroke: 'series', ...HOLLOW }),
      Plot.ruleY(limitsOn(chart.y), LIMIT),
      Plot.dot(points.filter(isBest), { x: 'x', y: 'y', ...WINNER }),
      Plot.text(missing, { x: 'x', text: () => '×', fill: 'series', frameAnchor: 'bottom', fontSize: 22 }),
    ],
  };
}

/** A row for each named point, with a dot for the estimate and whiskers for its interval. */
function whiskers(chart: Of<'intervals'>): Options {
  const names = shortLabels(
    chart.points.map(({ x }) => String(x)),
    LABEL_LENGTH,
  );
  const points = chart.points.map((point, row) => ({ ...point, row }));
  const { low, high } = endsOn(chart.y);
  const name = ({ row }: { row: number }): string => `${isMissing(points[row]) ? '× ' : ''}${names[row]}`;
  return {
    height: 64 + 40 * points.length,
    marginTop: 18,
    marginLeft: 24,
    x: { ...scale(chart.y), labelAnchor: 'center', grid: true, nice: true, ticks: 4 },
    y: { type: 'point', domain: [...points.keys()], axis: null },
    marks: [
      Plot.ruleY(points, { y: 'row', stroke: '#e4e8ef' }),
      Plot.ruleX(chart.y.mark === undefined ? [] : [chart.y.mark], { stroke: '#8894a6' }),
      Plot.text(points, {
        y: 'row',
        text: name,
        frameAnchor: 'left',
        dx: -20,
        dy: -16,
        fill: 'currentColor',
        stroke: 'white',
      }),
      Plot.ruleY(points, { y: 'row', x1: low, x2: high, stroke: PALETTE[0], strokeWidth: 2 }),
      Plot.dot(points, { y: 'row', x: 'y', fill: PALETTE[0], r: 4 }),
      Plot.dot(points.filter(isDoubtful), { y: 'row', x: 'y', stroke: PALETTE[0], ...HOLLOW }),
      Plot.ruleX(limitsOn(chart.y), LIMIT),
      Plot.dot(points.filter(isBest), { y: 'row', x: 'y', ...WINNER }),
    ],
  };
}

/** A tornado chart: two bars from 0 under each name, with their intervals. */
function tornado(chart: Of<'tornado'>): Options {
  const names = shortLabels(
    chart.points.flatMap(({ x }, nth) => (nth % 2 === 0 ? String(x) : [])),
    LABEL_LENGTH,
  );
  // Each name takes three rows: its own, and one for each bar.
  const points = chart.points.map((point, nth) => ({ ...point, row: 3 * (nth >> 1) + 1 + (nth % 2) }));
  const { low, high } = endsOn(chart.y);
  return {
    height: 60 + 60 * names.length,
    marginTop: 8,
    marginLeft: 24,
    x: { ...scale(chart.y), labelAnchor: 'center', grid: true, nice: true, ticks: 5 },
    y: { type: 'band', domain: Array.from({ length: 3 * names.length }, (_, row) => row), axis: null },
    color: colours(chart),
    marks: [
      Plot.barX(points, { y: 'row', x1: 0, x2: 'y', fill: 'series' }),
      Plot.ruleY(points, { y: 'row', x1: low, x2: high, stroke: WINNER.stroke, strokeWidth: 1.5 }),
      Plot.ruleX([0], { stroke: '#8894a6' }),
      Plot.text(points.filter(isMissing), { y: 'row', x: 0, text: () => '×', fill: 'series', fontSize: 20 }),
      Plot.text(names, {
        y: (_, nth) => 3 * nth,
        frameAnchor: 'left',
        dx: -20,
        dy: 3,
        fill: 'currentColor',
        stroke: 'white',
      }),
    ],
  };
}

function series(chart: Of<'series'>): Options {
  const points = [...chart.points];
  const isSeveral = seriesOf(chart).length > 1;
  const title = (point: ChartPoint): string =>
    `${isSeveral ? `${point.series}\n` : ''}${axisTime(chart.x, Number(point.x))}: ${pointFigure(chart.y, point)}`;
  return {
    width: WIDE,
    height: 340,
    marginRight: 44,
    x: timeScale(
      chart.x,
      points.map(({ x }) => Number(x)),
    ),
    y: { ...scale(chart.y), grid: true, nice: true, zero: true },
    color: colours(chart),
    marks: [
      ...bandsOf(chart, points),
      Plot.dot(points, {
        x: 'x',
        y: 'y',
        fill: 'series',
        r: 3.5,
        fillOpacity: points.length > 200 ? 0 : 1,
        stroke: 'transparent',
        strokeWidth: 10,
        title,
      }),
      Plot.ruleX([...chart.marks], { x: 'x', stroke: 'series', strokeDasharray: '6 4', strokeWidth: 2 }),
    ],
  };
}

function fitted(chart: Of<'densities' | 'diagonal'>): Options {
  const points = [...chart.points];
  const x = { ...scale(chart.x), labelAnchor: 'center', ticks: 5 } as const;
  const y = { ...scale(chart.y), grid: true, nice: true, ticks: 5 };
  if (chart.type === 'diagonal') {
    const ends = extent(points.flatMap((point) => [Number(point.x), point.y])).map((end) => [end, end]);
    const dots = Plot.dot(points, { x: 'x', y: 'y', fill: PALETTE[0], r: 2.5 });
    return { height: 320, x, y, marks: [Plot.line(ends, { stroke: '#8894a6' }), dots] };
  }
  const bars = Plot.rectY([...chart.bars], { x1: 'from', x2: 'to', y: 'height', fill: '#c9d1de', insetLeft: 0.5 });
  const curves = Plot.line(points, { x: 'x', y: 'y', z: 'series', stroke: 'series', clip: true });
  const top = 1.3 * Math.max(...chart.bars.map(({ height }) => height));
  return { height: 320, x, y: { ...y, domain: [0, top] }, color: colours(chart), marks: [bars, curves] };
}

function grid(chart: Of<'grid'>): Options {
  const cells = [...chart.cells];
  const [across, down] = (['x', 'y'] as const).map(
    (axis) => chart.order?.[axis] ?? [...new Set(cells.map((cell) => cell[axis]))],
  );
  const noted = Math.max(across.length, down.length) <= MOST_NOTED;
  const axis = (label: string, domain: readonly string[], most: (length: number) => number): Plot.ScaleOptions => {
    const short = shortLabels(domain, 14);
    const length = Math.max(...short.map((one) => one.length));
    const ticks = domain.filter((_, nth) => nth % Math.ceil(domain.length / most(length)) === 0);
    return {
      label,
      domain,
      ticks,
      type: 'band',
      padding: noted ? 0.04 : 0,
      round: false,
      tickFormat: (one: string) => short[domain.indexOf(one)],
    };
  };
  const width = noted && across.length > 6 ? WIDE : SMALL;
  const marginLeft = 40 + 8 * Math.max(...down.map((one) => Math.min(14, one.length)));
  const height = 70 + (noted ? down.length * (cells.some(({ note }) => note.includes('\n')) ? 44 : 30) : 330);
  const ink = ({ rate }: { rate: number }): string => (rate > 0.55 ? 'white' : 'black');
  return {
    width,
    height,
    marginTop: 10,
    marginLeft,
    x: axis(chart.x.label, across, (length) => Math.max(2, Math.floor((width - marginLeft) / (9 * length + 12)))),
    y: axis(chart.y.label, down, () => MOST_NOTED),
    color: { scheme: 'greens', domain: [-0.2, 1] },
    marks: [
      Plot.cell(cells, { x: 'x', y: 'y', fill: 'rate' }),
      Plot.cell(
        cells.filter(({ barred }) => barred),
        { x: 'x', y: 'y', ...LIMIT, inset: 1.5 },
      ),
      Plot.cell(cells.filter(isBest), { x: 'x', y: 'y', stroke: WINNER.stroke, strokeWidth: 3.5 }),
      Plot.text(noted ? cells : cells.filter(({ rate }) => Number.isNaN(rate)), {
        x: 'x',
        y: 'y',
        text: 'note',
        fill: ink,
        fontSize: 13,
      }),
    ],
  };
}

function histograms(chart: Of<'histograms'>): Options {
  const names = [...new Set(chart.bars.map((bar) => bar.series))];
  const short = shortLabels(names, LABEL_LENGTH);
  return {
    width: WIDE,
    height: 70 + 80 * names.length,
    marginTop: 30,
    marginLeft: 24,
    marginRight: 50,
    x: { ...scale(chart.x), labelAnchor: 'center', grid: true },
    y: { ...scale(chart.y), axis: 'right', ticks: 2 },
    fy: { domain: names, axis: null, padding: 0.35 },
    marks: [
      Plot.rectY([...chart.bars], { x1: 'from', x2: 'to', y: 'share', fy: 'series', fill: PALETTE[0] }),
      Plot.ruleY([0]),
      Plot.text(names, {
        fy: names,
        text: short,
        frameAnchor: 'top-left',
        dy: -18,
        stroke: 'white',
        fill: 'currentColor',
      }),
    ],
  };
}

function optionsOf(chart: Chart): Options {
  if (chart.type === 'intervals') return (typeof chart.points[0].x === 'number' ? lines : whiskers)(chart);
  if (chart.type === 'map') return mapChart(chart);
  if (chart.type === 'tornado') return tornado(chart);
  if (chart.type === 'series') return series(chart);
  if (chart.type === 'grid') return grid(chart);
  return chart.type === 'histograms' ? histograms(chart) : fitted(chart);
}

/** The colour of each series, if the chart has several. */
export function swatchesOf(chart: Chart): { name: string; colour: string }[] {
  const names = seriesOf(chart);
  return names.length > 1 ? names.map((name, nth) => ({ name, colour: PALETTE[nth] })) : [];
}

/** What the marks of a chart mean. */
export function keysOf(chart: Chart): string[] {
  const points = chart.type === 'intervals' || chart.type === 'tornado' ? chart.points : [];
  const cells = chart.type === 'grid' ? chart.cells : [];
  const limits = chart.y.limits?.map(({ text }) => text).join(' and ');
  const keys = [
    chart.note,
    points.some(isDoubtful) && '○ Some of its runs gave no value, or were deadlocked.',
    (points.some(isMissing) || cells.some(({ rate }) => Number.isNaN(rate))) &&
      '× All its runs failed, or gave no value.',
    points.some(isBest) && 'The black ring marks the winner.',
    cells.some(isBest) && 'The black frame marks the winner.',
    limits &&
      (cells.length > 0
        ? `A dashed red frame marks a setting that misses ${limits}.`
        : `The dashed red line marks ${limits}.`),
  ];
  return keys.filter((key): key is string => Boolean(key));
}

/** Draws a chart as an SVG element. On a `narrow` screen, time series and histograms are drawn at the small width. */
export function drawChart(
  chart: Chart,
  document: Plot.PlotOptions['document'] & object,
  narrow = false,
): { svg: ReturnType<typeof Plot.plot>; wide: boolean } {
  const margins = { marginTop: chart.y.label ? 32 : 14, marginBottom: 46, marginLeft: LEFT, marginRight: 24 };
  const options = { document, width: SMALL, ...margins, style: { fontSize: '14px' }, ...optionsOf(chart) };
  if (narrow && chart.type !== 'grid') options.width = SMALL;
  return { svg: Plot.plot(options), wide: options.width === WIDE || chart.type === 'map' };
}
