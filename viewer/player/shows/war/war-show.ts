import { counted } from '../../../../src/input/show.js';
import { Seeker } from '../../../../src/log/seeker.js';
import type { WarLog } from '../../../../src/wargame/events.js';
import { narrate } from '../../../../src/wargame/narrate.js';
import { pathsOf } from '../../../../src/wargame/paths.js';
import { warReducer } from '../../../../src/wargame/replay.js';
import type { Outcome } from '../../../../src/wargame/result.js';
import type { Cell, Team } from '../../../../src/wargame/strategy.js';
import { explanation, headline } from '../../../../src/wargame/verdict.js';
import { button, el, setText, toggle } from '../../../shared/dom.js';
import { BURST, icon, legend } from '../../board/art.js';
import { BOARD_SHORTCUTS, BoardView } from '../../board/board-view.js';
import type { Painter } from '../../board/painter.js';
import { recentEvents } from '../../playback/recent-events.js';
import type { Host, Show } from '../../show.js';
import { ARROW, FALLEN_ART, MISS, PIECE_ART, RELOAD_ART, TERRAIN_ART } from './art.js';
import { drawPaths } from './draw-paths.js';
import { drawFallen, drawPiece, drawShot, drawTerrain, SHOT_TIME } from './draw-war.js';
import { fallsIn } from './falls.js';
import { formation, glide, type Spot } from './formation.js';
import { Inspector } from './inspector.js';

const TEAMS = ['A', 'B'] as const;

function warLegend(): HTMLElement {
  return legend([
    ...Object.entries(TERRAIN_ART).map(([name, art]) => [art, name] as const),
    [BURST, 'hit'],
    [MISS, 'miss'],
    [RELOAD_ART[4], 'reloading'],
    [ARROW, 'crossing', 'extra'],
    [FALLEN_ART.A, 'fell'],
  ]);
}

/** Presents a war game. */
export function warShow(log: WarLog, painter: Painter, host: Host): Show {
  const { header, events } = log;
  const outcome = events[events.length - 1] as Outcome;
  const seeker = new Seeker(warReducer, log);
  const paths = pathsOf(log);
  const falls = fallsIn(log, seeker);
  const { board, pieces: starters } = seeker.at(0);
  // A position can leave pieces out. They did not fall anywhere, and are not shown.
  const absent = new Set(starters.filter(({ alive }) => !alive).map(({ id }) => id));
  const view = new BoardView(painter, board.width, board.height, host);
  const { camera } = view;
  let showPaths = false;
  let singled: string | null = null;
  let spots = new Map<string, Spot>();
  let drawnAt = 0;

  const pathsButton = toggle('Paths', 'Draw the path of every piece (P)', (on) => {
    showPaths = on;
    singled = null;
    host.redraw();
  });
  const { book } = board;
  let side: Team | null = null;
  const sideText = (): string => (side === null ? 'Seen by all' : `Seen by ${side}`);
  const sideButton = button(
    { title: 'Show what one side saw (F)' },
    () => {
      side = side === null ? 'B' : side === 'B' ? 'A' : null;
      sideButton.textContent = sideText();
      host.redraw();
    },
    sideText(),
  );
  const isFoggy = book.rules.sight !== null;
  const singleOut = (id: string): void => {
    if (!showPaths) pathsButton.click();
    singled = singled === id ? null : id;
    host.redraw();
  };
  const inspector = new Inspector(board.book.roster, falls, singleOut, () => view.key('escape'));
  const scores = TEAMS.map((team) => el('span', { 'data-figure': team }));
  const cards = TEAMS.map((team, nth) => {
    const { tank, soldier } = PIECE_ART[team];
    return el(
      'div',
      { class: `figure team-${team}` },
      el('b', {}, `Team ${team} `, icon(tank), icon(soldier)),
      scores[nth],
    );
  });
  const hitsOn = (team: string): number[] =>
    events.filter((event) => event.type === 'shot' && event.hit && event.target?.startsWith(team)).map(({ t }) => t);

  return {
    title: 'War game',
    subtitle: `${header.settings.teamA.replace(/^TeamA$/, 'Team A')} against ${header.settings.teamB}, ${book.text && 'changed rules, '}seed ${header.seed}`,
    unit: 'Time',
    start: header.start.position?.time ?? 0,
    stride: 1,
    pace: 2.5,
    verdict: {
      headline: headline(outcome),
      detail: explanation(outcome),
      tone: outcome.winner === null ? 'neutral' : outcome.winner === 'A' ? 'a' : 'b',
    },
    marks: [
      { label: 'Team A loses a piece', colour: '#ff7b72', tall: false, times: hitsOn('A') },
      { label: 'Team B loses a piece', colour: '#6cb0ff', tall: false, times: hitsOn('B') },
      {
        label: 'a base is captured',
        colour: '#ffe45c',
        tall: true,
        times: outcome.reason === 'base' ? [outcome.time] : [],
      },
    ],
    figures: el('div', { class: 'figures' }, ...cards),
    stage: view.element,
    legend: warLegend(),
    panels: [{ name: 'Inspect', element: inspector.element }],
    tools: [pathsButton, ...(isFoggy ? [sideButton] : []), ...view.tools],
    shortcuts: [
      ...BOARD_SHORTCUTS,
      ['P', 'Paths; click a piece in the list to single it out'],
      ...(isFoggy ? [['F', 'What one side saw'] as const] : []),
    ],
    key(key) {
      if (key === 'p') pathsButton.click();
      if (key === 'escape') singled = null;
      if (key === 'f' && isFoggy) sideButton.click();
      return key === 'p' || (key === 'f' && isFoggy) || view.key(key);
    },
    describe(index) {
      const event = events[index];
      const fall = event.type === 'shot' && event.hit ? falls.get(String(event.target)) : undefined;
      return narrate(event, header.settings) + (fall ? ` from ${fall.from}, and it falls` : '');
    },
    notable: (index) => events[index].type === 'shot' && events[index].hit,
    routine: (index) => !['shot', 'note', 'result'].includes(events[index].type),
    draw(moment) {
      const { time, cursor, playing } = moment;
      const state = seeker.at(cursor);
      const { pieces, teams } = state;
      TEAMS.forEach((team, nth) => {
        const { survivors, shots, hits } = teams[team];
        setText(scores[nth], `${survivors} left, ${counted(shots, 'shot')}, ${counted(hits, 'hit')}`);
      });
      const watchers = pieces.filter(({ team, alive }) => team === side && alive);
      const isSeen = (cell: Cell): boolean => side === null || book.inSight(watchers, cell);
      const hidden = new Set([
        ...absent,
        ...pieces.flatMap((piece) => (piece.team === side || isSeen(piece) ? [] : [piece.id])),
      ]);
      const shown = pieces.filter(({ id }) => !hidden.has(id));
      inspector.draw(state, view.selected, singled, hidden);
      view.draw(() => {
        const targets = formation(shown, time, camera.cell);
        spots = playing && time >= drawnAt ? glide(spots, targets, time - drawnAt) : targets;
        drawnAt = time;
        drawTerrain(painter, camera, state);
        if (side !== null)
          camera.eachVisible(
            (x, y, centre) =>
              isSeen({ x, y }) || painter.rectangle('#12161d', centre, camera.cell, camera.cell, { alpha: 0.6 }),
          );
        if (showPaths) drawPaths(painter, camera, { paths, pieces, hidden, cursor, singled });
        else drawFallen(painter, camera, shown);
        for (const piece of pieces) {
          const spot = spots.get(piece.id);
          if (spot)
            drawPiece(painter, camera, piece, spot, time, piece.id === singled, book.rules.reloading[piece.kind]);
        }
        for (const event of state.result ? [] : recentEvents(events, moment, SHOT_TIME)) {
          if (event.type === 'shot' && !hidden.has(event.piece)) drawShot(painter, camera, event, spots, time);
        }
      });
    },
    destroy: () => view.destroy(),
  };
}
