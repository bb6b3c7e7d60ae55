import { shortLabels } from '../../../../src/experiment/report/labels.js';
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
import type { PlanSource } from './flow/plan.js';
import { gridView } from './grid/grid-view.js';
import { flowEntries, flowLegend, timelineLegend } from './legends.js';
import { PlacesPanel } from './places-panel.js';
import { SiteScene } from './site/site-scene.js';
import { siteView } from './site/site-view.js';
import { StoryPanel } from './story-panel.js';
import { ACTIVITY_NAMES, TimelineChart } from './timeline-chart.js';
import type { View } from './view.js';
import { wordingFor } from './wording.js';

const EVENTS_A_SECOND = 25;
/** How long a move takes on the screen. */
const MOVE_SECONDS = 0.6;
/** Each has a canvas of its own, and a browser allows only so many. */
const MOST_SPACES = 6;
const TAB_LENGTH = 20;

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
  const picture = await pictureOf(log);
  const count = (kind: string): number => log.events.filter(({ type }) => type === kind).length;
  const spaces = Math.min(MOST_SPACES, (count('site') || Math.min(1, count('belt'))) + count('grid'));
  const painters: Painter[] = [];
  while (painters.length <= spaces) painters.push(await Painter.create());
  return (host) => processShow(log, painters, picture, host);
}

/** Presents any model: its sites and grids, the Flow picture or a timeline, with its figures and stories. `painters` has Flow's first. */
function processShow(
  log: SimulationLog,
  painters: readonly Painter[],
  picture: HTMLImageElement | null,
  host: Host,
): Show {
  const { header, events } = log;
  const result = events[events.length - 1] as SimulationResult;
  const [start, end] = [header.start.time, result.t];
  const { unit, layout = {}, title = 'Simulation' } = header.start;
  const wording = wordingFor(header.start);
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
  const followed = (): number | null => stories.followed && flow.owners[stories.followed - 1];
  const actions = { redraw: () => host.redraw(), chooseProcess, choosePlace };
  // A floor plan belongs to the site, if there is one.
  const source: PlanSource = history.sites.size > 0 ? [flow, history, {}, null] : [flow, history, layout, picture];
  const flowPicture = new FlowView(painters[0], log, source, new Set(worst.map(({ name }) => name)), actions);
  const timeline = new TimelineChart(history.lives, start, end, wording.time, (life) =>
    chooseProcess(history.lives.indexOf(life) + 1),
  );
  const since = el('p', { class: 'dim counted-since' });
  const flowView: View = {
    name: 'Flow',
    id: 'flow',
    element: flowPicture.element,
    legend: el('div', { class: 'legends' }, flowLegend(flow), flow.reset ? since : ''),
    key(pressed) {
      if (pressed === 'z' || pressed === 'x') flowPicture.zoom(pressed === 'z' ? 1.5 : 1 / 1.5);
      else if (Object.hasOwn(KEY_STEPS, pressed)) flowPicture.pan(KEY_STEPS[pressed]);
      else return false;
      return true;
    },
    draw({ time, cursor, playing, speed }) {
      const { reset } = flow;
      setText(
        since,
        `Counts are since ${reset && cursor > reset.cursor ? `the reset at ${wording.moment(reset.time)}` : 'the start'}.`,
      );
      flowPicture.draw({ time, cursor, lag: playing ? MOVE_SECONDS * pace * Math.min(speed, 4) : 0 }, followed());
    },
    save: (heading) => flowPicture.save(heading, flowEntries(flow)),
  };
  const timelineView: View = {
    name: 'Timeline',
    id: 'timeline',
    element: timeline.element,
    legend: timelineLegend(),
    key(pressed) {
      if (pressed === 'z' || pressed === 'x') timeline.zoom(pressed === 'z' ? 2 : 0.5);
      return pressed === 'z' || pressed === 'x';
    },
    draw: ({ time }) => timeline.draw(time, stories.followed === null ? null : history.lives[stories.followed - 1]),
  };
  const sites = history.sites.size === 0 && history.belts.size > 0 ? [null] : [...history.sites.keys()];
  const shownSpaces = [...sites, ...history.grids.values()].slice(0, MOST_SPACES);
  const names = shownSpaces.map((space) =>
    space === null || space === 'site' ? 'Site' : typeof space === 'string' ? space : space.name,
  );
  const titles = shortLabels(names, TAB_LENGTH);
  const spaces = shownSpaces.map((space, nth) => {
    if (space !== null && typeof space === 'object')
      return gridView(space, titles[nth], painters[nth + 1], [start, end], wording, host);
    const scene = new SiteScene(log, history, flow, space, picture);
    return siteView(names[nth], titles[nth], scene, painters[nth + 1], picture, {
      ...actions,
      followed: () => stories.followed,
    });
  });
  const hasProcesses = history.lives.length > 0 || spaces.length === 0;
  const hasPlaces = history.charts.size > 0 || spaces.length === 0;
  const views = [
    ...spaces,
    ...(spaces.length === 0 || figures.length > 0 ? [flowView] : []),
    ...(hasProcesses ? [timelineView] : []),
  ];

  let [current] = views;
  const tabs = views.map((view) => button({ title: 'Change the view (V)' }, () => turnTo(view), view.name));
  const save = button(
    { title: 'Save the picture as a PNG file' },
    () => {
      if (shown === null) return;
      current.draw(shown);
      current.save?.(`${title}, at ${wording.moment(shown.time)}`);
    },
    'PNG',
  );
  function turnTo(chosen: View): void {
    current = chosen;
    views.forEach((view, nth) => {
      tabs[nth].ariaPressed = String(view === chosen);
      for (const part of [view.element, view.legend, ...(view.tools ?? [])]) part.hidden = view !== chosen;
    });
    save.hidden = chosen.save === undefined;
    if (shown !== null && chosen.panels) host.reveal(chosen.panels[0].name);
    host.redraw();
  }
  turnTo(current);
  const key = (pressed: string): boolean => {
    if (pressed === 'escape') stories.follow(null);
    if (pressed === 'v') turnTo(views[(views.indexOf(current) + 1) % views.length]);
    else if (!current.key(pressed) && pressed !== 'escape') return false;
    host.redraw();
    return true;
  };

  const counts = ACTIVITIES.map((activity) => el('span', { 'data-figure': activity }));
  const [headline, detail] = ending(result, header.start);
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
      return Math.max(
        current.stride ?? 0,
        Math.min(10 ** Math.round(Math.log10((end - start || 1) / 300)), timeline.stride),
      );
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
      ...(hasProcesses ? ACTIVITIES : []).map((activity, nth) =>
        el('div', { class: 'figure counter' }, el('b', {}, ACTIVITY_NAMES[activity]), counts[nth]),
      ),
    ),
    stage: el(
      'div',
      { class: 'views' },
      result.truncated ? el('p', { class: 'cut-short' }, cutShort) : '',
      ...views.map(({ element }) => element),
    ),
    legend: el('div', { class: 'legends' }, ...views.map(({ legend }) => legend)),
    panels: [
      ...views.flatMap(({ panels = [] }) => panels),
      ...(hasPlaces ? [{ name: 'Places', element: places.element }] : []),
      ...(hasProcesses ? [{ name: 'Story', element: stories.element }] : []),
    ],
    tabbed: true,
    tools: [...(views.length > 1 ? tabs : []), ...views.flatMap(({ tools = [] }) => tools), ...zoomButtons(key), save],
    shortcuts: [
      ['V', 'The next view'],
      ZOOM_SHORTCUT,
      [
        Object.keys(KEY_STEPS).join('  ').toUpperCase(),
        history.grids.size > 0 ? 'Select a cell, or move the picture' : 'Move the picture',
      ],
      ...(history.sites.size > 0 ? [['T', "Shade a site's paths by their traffic"] as const] : []),
      ['Esc', 'Stop following a process'],
    ],
    key,
    link: {
      fields: () => ({
        view: current === views[0] ? null : current.id,
        follow: stories.followed?.toString() ?? null,
        cell: current.cell?.get() ?? null,
      }),
      restore(fields) {
        const id = Number(fields.get('follow'));
        turnTo(views.find((view) => view.id === fields.get('view')) ?? views[0]);
        if (current.panels && current !== views[0]) host.reveal(current.panels[0].name);
        current.cell?.set(fields.get('cell'));
        if (history.lives[id - 1]) chooseProcess(id);
        else stories.follow(null);
      },
    },
    describe: (index) => eventText(events[index], (id) => history.lives[id - 1].name, header.start),
    routine: (index) => ['level', 'member', 'join', 'load'].includes(events[index].type),
    notable: (index) => events[index].type === 'interrupt',
    draw(moment) {
      const state = census.at(moment.cursor);
      shown = moment;
      ACTIVITIES.forEach((activity, nth) => {
        setText(counts[nth], grouped(state.counts[activity]));
      });
      current.draw(moment);
      for (const view of spaces) if (view !== current) view.draw(moment);
      places.draw(moment.time);
      stories.draw(moment);
    },
    destroy() {
      for (const view of [flowPicture, ...spaces]) view.destroy?.();
    },
  };
}
