import { grouped } from '../../../src/input/show.js';
import { timeText } from '../../../src/input/time-unit.js';
import { censusReducer } from '../../../src/log/census.js';
import { type Life, simulationLogKind } from '../../../src/log/history.js';
import { doing, ending, eventText } from '../../../src/log/narrate.js';
import { replay } from '../../../src/log/replay.js';
import { Seeker } from '../../../src/log/seeker.js';
import { ACTIVITIES, type SimulationEvent, type SimulationLog } from '../../../src/log/simulation-log.js';
import { valueText } from '../../../src/model/parameters.js';
import { layers, legend } from '../../board/art.js';
import { button, el, setText } from '../../dom.js';
import { StepChart } from '../../panels/step-chart.js';
import type { Host, Show } from '../../show.js';
import { ACTIVITY_COLOURS, ACTIVITY_HEIGHTS, ACTIVITY_NAMES, TimelineChart } from './timeline-chart.js';

const MOST_CHARTS = 24;
const LINE_COLOURS = [ACTIVITY_COLOURS.service, ACTIVITY_COLOURS.waiting, '#b8c4d9', '#ff7b72', '#c9a2ff', '#7ee787'];

function inspect(life: Life, time: number, brief: (time: number) => string): string {
  if (time < life.start) return `${life.name} starts at ${brief(life.start)}.`;
  if (life.end !== null && time >= life.end) return `${life.name} ran from ${brief(life.start)} to ${brief(life.end)}.`;
  const span = life.spans.findLast(({ from }) => from <= time);
  return span ? `${life.name} ${doing(span)}, since ${brief(span.from)}.` : `${life.name} is starting.`;
}

/** Presents any model: a timeline of its processes, and charts of its resources and levels. */
export function processShow(log: SimulationLog, host: Host): Show {
  const { header, events } = log;
  const history = replay(simulationLogKind.reducer, log, Infinity);
  const census = new Seeker(censusReducer, log, 40 * history.lives.length);
  const result = events[events.length - 1] as Extract<SimulationEvent, { type: 'result' }>;
  const [start, end] = [header.start.time, result.t];
  const { unit } = header.start;
  const brief = (time: number): string => timeText(time, unit);
  let chosen: Life | null = null;

  const timeline = new TimelineChart(history.lives, start, end, brief, (life) => {
    chosen = life;
    host.reveal('Inspect');
    host.redraw();
  });
  const zoom = (factor: number): void => {
    timeline.zoom(factor);
    host.redraw();
  };
  const charts = [...history.charts].slice(0, MOST_CHARTS).map(([name, lines]) => {
    const series = [...lines].map(([line, points], nth) => ({
      name: line,
      colour: LINE_COLOURS[nth % LINE_COLOURS.length],
      ...points,
    }));
    return { name, chart: new StepChart(name, series, start, end, brief) };
  });
  const left = history.charts.size - charts.length;
  const chartList = el(
    'div',
    { class: 'charts' },
    ...charts.flatMap(({ name, chart }) => [el('b', {}, name), chart.element]),
    left > 0 ? `and ${left} more` : '',
  );
  const counts = ACTIVITIES.map((activity) => el('span', { 'data-figure': activity }));
  const report = el('p', { class: 'inspector' });
  const [headline, detail] = ending(result, unit);
  const timesOf = (type: string): number[] => events.filter((event) => event.type === type).map(({ t }) => t);
  const bar = (activity: (typeof ACTIVITIES)[number]): string =>
    `M0 ${50 - 4 * ACTIVITY_HEIGHTS[activity]}H100v${8 * ACTIVITY_HEIGHTS[activity]}H0Z`;

  return {
    title: 'Simulation',
    subtitle: [
      ...Object.entries(header.settings).map(([name, value]) => `${name} ${valueText(value)}`),
      `seed ${header.seed}`,
    ].join(', '),
    unit: 'Time',
    ...(unit && { clock: brief }),
    start,
    stride: 10 ** Math.round(Math.log10((end - start || 1) / 300)),
    pace: (end - start || 1) / Math.max(30, events.length / 40),
    verdict: { headline, detail, tone: result.error === undefined ? 'neutral' : 'a' },
    marks: [
      { label: 'an interrupt', colour: '#ff7b72', tall: false, times: timesOf('interrupt') },
      { label: 'a note', colour: '#ffe45c', tall: false, times: timesOf('note') },
    ],
    figures: el(
      'div',
      { class: 'figures' },
      ...ACTIVITIES.map((activity, nth) =>
        el('div', { class: 'figure counter' }, el('b', {}, ACTIVITY_NAMES[activity]), counts[nth]),
      ),
    ),
    stage: timeline.element,
    legend: legend(
      ACTIVITIES.map((activity) => [
        layers(['M0 0H100V100H0Z', '#12161d'], [bar(activity), ACTIVITY_COLOURS[activity]]),
        ACTIVITY_NAMES[activity],
      ]),
    ),
    panels: [
      ...(charts.length > 0 ? [{ name: 'Charts', element: chartList }] : []),
      { name: 'Inspect', element: report },
    ],
    tools: [
      button({ 'aria-label': 'Zoom out' }, () => zoom(0.5), '−'),
      button({ 'aria-label': 'Zoom in' }, () => zoom(2), '+'),
    ],
    shortcuts: [['Z  X', 'Zoom in, out']],
    key(key) {
      if (key === 'z' || key === 'x') zoom(key === 'z' ? 2 : 0.5);
      return key === 'z' || key === 'x';
    },
    describe: (index) => eventText(events[index], (id) => history.lives[id - 1].name, unit),
    routine: (index) => events[index].type === 'level',
    draw({ time, cursor }) {
      const state = census.at(cursor);
      ACTIVITIES.forEach((activity, nth) => {
        setText(counts[nth], grouped(state.counts[activity]));
      });
      setText(report, chosen ? inspect(chosen, time, brief) : 'Click a process to inspect it.');
      timeline.draw(time);
      for (const { chart } of charts) chart.draw(time);
    },
    destroy() {},
  };
}
