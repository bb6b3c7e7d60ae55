import { chanceText } from '../../../../src/input/parse-chance.js';
import { counted, grouped } from '../../../../src/input/show.js';
import { countUntil } from '../../../../src/log/replay.js';
import { Seeker } from '../../../../src/log/seeker.js';
import { distances } from '../../../../src/zombies/distance-field.js';
import type { ZombieLog } from '../../../../src/zombies/events.js';
import { EMPTY, isZombie, PLANT } from '../../../../src/zombies/grid.js';
import { ending, narrate, thingName } from '../../../../src/zombies/narrate.js';
import {
  countdownIn,
  countdownsWithin,
  stateOf,
  type ZombieScene,
  zombieReducer,
} from '../../../../src/zombies/replay.js';
import { formatScenario } from '../../../../src/zombies/scenario.js';
import { CHANCES } from '../../../../src/zombies/settings.js';
import type { ZombieOutcome } from '../../../../src/zombies/state.js';
import { button, download, el, setText, toggle } from '../../../shared/dom.js';
import { BOARD_SHORTCUTS, BoardView } from '../../board/board-view.js';
import type { Painter, Point } from '../../board/painter.js';
import { recentEvents } from '../../playback/recent-events.js';
import type { Host, Show } from '../../show.js';
import { wardrobeOf } from './art.js';
import { drawZombies, SMALLEST_CELL } from './draw-zombies.js';
import { populationChart, populationsIn } from './population-chart.js';
import { ZombieLegend } from './zombie-legend.js';

function inspect(
  scene: ZombieScene,
  { x, y }: Point,
  countdown: (index: number) => number,
  steps: () => Float64Array,
): string {
  const { grid, marks } = scene;
  const index = grid.index(y, x);
  const code = grid.cells[index];
  const name = thingName(grid.symbolAt(index), grid.looks);
  if (code === PLANT) return `${name}, which shoots in ${counted(countdown(index), 'turn')}.`;
  if (isZombie(code)) {
    const older = [...marks].filter(
      ([other, born]) => isZombie(grid.cells[other]) && born < (marks.get(index) as number),
    );
    return `${name}, number ${older.length + 1} in the order of moving.`;
  }
  if (code !== EMPTY) return `${name}.`;
  const distance = steps()[index];
  return `${name}, ${distance < 0 ? 'with no way to a' : `${counted(distance, 'step')} from the nearest`} plant or goal.`;
}

/** Presents a zombie game. */
export function zombieShow(log: ZombieLog, painter: Painter, host: Host): Show {
  const { header, events } = log;
  const { settings, start } = header;
  const [rows, columns] = [start.map.length, start.map[0].length];
  const outcome = events[events.length - 1] as ZombieOutcome;
  const seeker = new Seeker(zombieReducer, log, 10 * rows * columns);
  const view = new BoardView(painter, columns, rows, host);
  const dots = el('canvas', { width: columns, height: rows });
  const chart = populationChart(log, (time) => host.pauseAt(time));
  const wardrobe = wardrobeOf(settings.kinds);
  const legend = new ZombieLegend(settings.cautious, wardrobe);
  let overlay = false;
  let turn = start.turn;
  let measured: { cursor: number; costs: Float64Array } | null = null;

  const overlayButton = toggle('Distances', 'Show the steps to the nearest plant or goal (O)', (on) => {
    overlay = on;
    host.redraw();
  });
  // A scenario holds a game between two turns, so the screen goes to the end of the turn that is saved.
  const save = (): void => {
    host.pauseAt(turn);
    const state = stateOf(seeker.at(countUntil(log, turn)), turn);
    download(`zombies-turn-${turn}.txt`, formatScenario({ state, rules: settings, looks: settings.kinds }));
  };
  const [heading, report] = [el('b'), el('p', { class: 'report' })];
  const counters = (
    [
      ['goalsLeft', 'Goals left'],
      ['zombiesTerminated', 'Zombies terminated'],
      ['plantsTerminated', 'Plants terminated'],
    ] as const
  ).map(([name, label]) => ({ name, label, value: el('span', { 'data-figure': name }) }));
  const timesOf = (type: string): number[] => events.filter((event) => event.type === type).map(({ t }) => t);
  const chances = CHANCES.map((name) => `${name.toUpperCase()} ${chanceText(settings[name])}`);

  return {
    title: 'Zombies',
    subtitle: [
      `K ${settings.k}`,
      ...chances,
      ...(settings.cautious ? ['cautious'] : []),
      ...(settings.holdOut ? [`hold out ${grouped(settings.holdOut)}`] : []),
      `seed ${header.seed}`,
    ].join(', '),
    unit: 'Turn',
    start: start.turn,
    stride: 1,
    pace: 5,
    verdict: {
      headline: ending(outcome),
      detail: `${counted(outcome.zombiesTerminated, 'zombie')} and ${counted(outcome.plantsTerminated, 'plant')} were terminated.`,
      tone: outcome.winner === null ? 'neutral' : outcome.winner === 'plants' ? 'plants' : 'a',
    },
    marks: [
      { label: 'a zombie is shot', colour: '#5fdc7a', tall: false, times: timesOf('shot') },
      { label: 'a plant is eaten', colour: '#ff7b72', tall: false, times: timesOf('eat') },
      { label: 'a goal is captured', colour: '#ffe45c', tall: true, times: timesOf('capture') },
    ],
    figures: el(
      'div',
      { class: 'figures' },
      ...counters.map(({ label, value }) => el('div', { class: 'figure counter' }, el('b', {}, label), value)),
    ),
    stage: view.element,
    legend: legend.element,
    panels: [
      { name: 'Chart', element: chart.element },
      { name: 'Inspect', element: el('div', { class: 'inspector' }, el('p', { class: 'heading' }, heading), report) },
    ],
    tools: [
      overlayButton,
      button({ title: 'Finish this turn, and save it as a scenario file' }, save, 'Save'),
      ...view.tools,
    ],
    shortcuts: [...BOARD_SHORTCUTS, ['O', 'Overlay the steps to the nearest plant or goal']],
    key(key) {
      if (key === 'o') overlayButton.click();
      return key === 'o' || view.key(key);
    },
    describe: (index) => narrate(events[index], header),
    routine: (index) => events[index].type === 'move',
    notable: (index) => events[index].type === 'capture',
    draw(moment) {
      const { time, cursor, playing, midTurn } = moment;
      const scene = seeker.at(cursor);
      const { selected } = view;
      const steps = (): Float64Array => {
        if (measured?.cursor !== cursor) measured = { cursor, costs: distances(scene.grid) };
        return measured.costs;
      };
      turn = Math.floor(time);
      const first = countUntil(log, turn - 1);
      const countdown = midTurn
        ? countdownsWithin(scene, events.slice(first, countUntil(log, turn)), cursor - first)
        : (index: number): number => countdownIn(scene, index, turn);
      for (const { name, value } of counters) setText(value, grouped(scene[name]));
      setText(heading, selected ? `Row ${selected.y}, column ${selected.x}` : '');
      setText(report, selected ? inspect(scene, selected, countdown, steps) : 'Click a cell to inspect it.');
      chart.draw(time, midTurn ? populationsIn(scene) : undefined);
      const past = recentEvents(events, moment, 1);
      const coming = playing ? events.slice(cursor, countUntil(log, turn + 1)) : [];
      view.draw(() =>
        drawZombies(
          painter,
          view.camera,
          { scene, wardrobe, time, countdown, past, coming, distances: overlay ? steps() : null },
          dots,
        ),
      );
      legend.draw(view.camera.cell < SMALLEST_CELL, overlay);
    },
    destroy: () => view.destroy(),
  };
}
