import { bottlenecks, figuresOf } from '../../../../src/flow/figures.js';
import { flowOf } from '../../../../src/flow/flow.js';
import { InputError } from '../../../../src/input/input-error.js';
import { grouped } from '../../../../src/input/show.js';
import { censusReducer } from '../../../../src/log/census.js';
import { simulationLogKind } from '../../../../src/log/history.js';
import { ending, eventText } from '../../../../src/log/narrate.js';
import { replay } from '../../../../src/log/replay.js';
import { Seeker } from '../../../../src/log/seeker.js';
import { ACTIVITIES, type SimulationLog, type SimulationResult } from '../../../../src/log/simulation-log.js';
import { valueText } from '../../../../src/model/parameters.js';
import { button, el, setText } from '../../../shared/dom.js';
import { KEY_STEPS } from '../../board/board-view.js';
import { ZOOM_SHORTCUT, zoomButtons } from '../../board/gestures.js';
import { Painter } from '../../board/painter.js';
import type { Moment } from '../../playback/playback.js';
import type { Host, Show } from '../../show.js';
import { FlowView } from './flow/flow-view.js';
import { flowEntries, flowLegend, timelineLegend } from './legends.js';
import { PlacesPanel } from './places-panel.js';
import { StoryPanel } from './story-panel.js';
import { ACTIVITY_NAMES, TimelineChart } from './timeline-chart.js';
import { wordingFor } from './wording.js';

const EVENTS_A_SECOND = 25;
/** How long a move takes on the screen. */
const MOVE_SECONDS = 0.6;

/** The picture behind a model's places, if it has one. */
async function pictureOf({ header }: SimulationLog): Promise<HTMLImageElement | null> {
  const src = header.start.layout?.picture;
  if (src === undefined) return null;
  const image = el('img', { src });
  await image.decode().catch(() => {});
  if (image.width > 0) return image;
  throw new InputError("the layout's picture is damaged, or is an SVG file without a width and a height");
}

/** Loads what a model's show needs, and gives the function that makes it. */
export async function openProcessShow(log: SimulationLog): Promise<(host: Host) => Show> {
  const [picture, painter] = [await pictureOf(log), await Painter.create()];
  return (host) => processShow(log, painter, picture, host);
}

/** Presents any model: the Flow picture or a timeline of its processes, with its figures and its stories. */
function processShow(log: SimulationLog, painter: Painter, picture: HTMLImageElement | null, host: Host): Show {
  const { header, events } = log;
  const result = events[events.length - 1] as SimulationResult;
  const [start, end] = [header.start.time, result.t];
  const { unit, layout = {}, title = 'Simulation' } = header.start;
  const wording = wordingFor(unit);
  const history = replay(simulationLogKind.reducer, log, Infinity);
  const census = new Seeker(censusReducer, log, 40 * history.lives.length);
  const flow = flowOf(log);
  const figures = figuresOf(flow, history, result);
  const worst = bottlenecks(figures, flow);
  const pace = (end - start || 1) / Math.max(30, events.length / EVENTS_A_SECOND);
  let shown: Moment | null = null;

  const places = new PlacesPanel(figures, worst, history, result, wording, host);
  const stories = new StoryPanel(log, history.lives, flow.travellers, wording, host);
  const chooseProcess = (id: number): void => {
    stories.follow(id);
    host.reveal('Story');
  };
  const choosePlace = (name: string): void => {
    host.reveal('Places');
    places.reveal(name);
  };
  const view = new FlowView(painter, log, [flow, history, layout, picture], new Set(worst.map(({ name }) => name)), {
    redraw: () => host.redraw(),
    chooseProcess,
    choosePlace,
  });
  const timeline = new TimelineChart(history.lives, start, end, wording.time, (life) =>
    chooseProcess(history.lives.indexOf(life) + 1),
  );
  const drawFlow = ({ time, cursor, playing, speed }: Moment): void =>
    view.draw(
      { time, cursor, lag: playing ? MOVE_SECONDS * pace * Math.min(speed, 4) : 0 },
      stories.followed && flow.owners[stories.followed - 1],
    );
  const save = button(
    { title: 'Save the picture as a PNG file' },
    () => {
      if (shown === null) return;
      drawFlow(shown);
      view.save(`${title}, at ${wording.moment(shown.time)}`, flowEntries(flow));
    },
    'PNG',
  );

  const views = [
    { name: 'Flow', parts: [view.element, flowLegend(flow), save] },
    { name: 'Timeline', parts: [timeline.element, timelineLegend()] },
  ].map((one, nth) => ({ ...one, tab: button({ title: 'Change the view (V)' }, () => turnTo(nth), one.name) }));
  const flowing = (): boolean => !view.element.hidden;
  function turnTo(chosen: number): void {
    views.forEach(({ tab, parts }, nth) => {
      tab.ariaPressed = String(nth === chosen);
      for (const part of parts) part.hidden = nth !== chosen;
    });
    host.redraw();
  }
  turnTo(0);
  const key = (pressed: string): boolean => {
    if (pressed === 'z' || pressed === 'x')
      (flowing() ? view : timeline).zoom((flowing() ? 1.5 : 2) ** (pressed === 'z' ? 1 : -1));
    else if (Object.hasOwn(KEY_STEPS, pressed) && flowing()) view.pan(KEY_STEPS[pressed]);
    else if (pressed === 'v') turnTo(flowing() ? 1 : 0);
    else if (pressed === 'escape') stories.follow(null);
    else return false;
    host.redraw();
    return true;
  };

  const counts = ACTIVITIES.map((activity) => el('span', { 'data-figure': activity }));
  const [headline, detail] = ending(result, unit);
  const timesOf = (type: string): number[] => events.filter((event) => event.type === type).map(({ t }) => t);
  const cutShort = `This log was full at ${wording.moment(end)}, and the run went on${result.wentOnTo === undefined ? '' : ` to ${wording.moment(result.wentOnTo)}`}.`;

  return {
    title,
    subtitle: [
      ...Object.entries(header.settings).map(([name, value]) => `${name} ${valueText(value)}`),
      `seed ${header.seed}`,
    ].join(', '),
    unit: 'Time',
    ...(unit && { clock: wording.time }),
    start,
    get stride(): number {
      return Math.min(10 ** Math.round(Math.log10((end - start || 1) / 300)), timeline.stride);
    },
    pace,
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
    stage: el(
      'div',
      { class: 'views' },
      result.truncated ? el('p', { class: 'cut-short' }, cutShort) : '',
      ...views.map(({ parts }) => parts[0]),
    ),
    legend: el('div', { class: 'legends' }, ...views.map(({ parts }) => parts[1])),
    panels: [
      { name: 'Places', element: places.element },
      { name: 'Story', element: stories.element },
    ],
    tabbed: true,
    tools: [...views.map(({ tab }) => tab), ...zoomButtons(key), save],
    shortcuts: [
      ['V', 'Flow or timeline'],
      ZOOM_SHORTCUT,
      [Object.keys(KEY_STEPS).join('  ').toUpperCase(), 'Move the picture'],
      ['Esc', 'Stop following a process'],
    ],
    key,
    link: {
      fields: () => ({ view: flowing() ? null : 'timeline', follow: stories.followed?.toString() ?? null }),
      restore(fields) {
        const id = Number(fields.get('follow'));
        turnTo(fields.get('view') === 'timeline' ? 1 : 0);
        if (history.lives[id - 1]) chooseProcess(id);
        else stories.follow(null);
      },
    },
    describe: (index) => eventText(events[index], (id) => history.lives[id - 1].name, unit),
    routine: (index) => ['level', 'member', 'join'].includes(events[index].type),
    notable: (index) => events[index].type === 'interrupt',
    draw(moment) {
      const state = census.at(moment.cursor);
      shown = moment;
      ACTIVITIES.forEach((activity, nth) => {
        setText(counts[nth], grouped(state.counts[activity]));
      });
      if (flowing()) drawFlow(moment);
      else timeline.draw(moment.time, stories.followed === null ? null : history.lives[stories.followed - 1]);
      places.draw(moment.time);
      stories.draw(moment);
    },
    destroy: () => view.destroy(),
  };
}
