import { valueAt } from '../../../../../src/flow/figures.js';
import { countAt, type Flow } from '../../../../../src/flow/flow.js';
import { grouped } from '../../../../../src/input/show.js';
import { countWhile } from '../../../../../src/log/replay.js';
import type { Painter, Point } from '../../../board/painter.js';
import { ALERT, FAINT, HALO, INK, LOST, PAPER, PART, SHELF, tokenArt, UNIT_ART } from './art.js';
import { type Box, type Crew, LANE_SEATS, LINE, PADDING, textSizeAt } from './box.js';
import type { Plan } from './plan.js';
import type { Positions } from './positions.js';

/** Turns the plan's coordinates into those of the canvas. */
export interface Lens {
  readonly scale: number;
  toView(point: Point): Point;
}

/** A place at one moment. */
export interface Reading {
  readonly cursor: number;
  readonly held: number;
  /** How many stand in its queue, and how many more wait for it but are drawn, and counted, somewhere else. */
  readonly waiting: number;
  readonly alsoWaiting: number;
  readonly capacity: number | undefined;
  readonly down: number;
  /** How full it is, in a few words. */
  readonly words: string;
  /** How many have given up or been turned away here, in words. */
  readonly losses: readonly string[];
}

export function readingOf(
  flow: Flow,
  { place, lines, fullness }: Box,
  cursor: number,
  { taken, queued }: Positions,
): Reading {
  const present = taken.get(place)?.size ?? 0;
  const [requests = 0, capacity, down = 0] = ['queue', 'capacity', 'down'].map((series) =>
    valueAt(lines?.get(series), cursor),
  );
  const held = place.kind === 'home' ? present : (valueAt(fullness, cursor) ?? countAt(flow, place.passes, cursor));
  const number = Number.isInteger(held) ? grouped(held) : String(Number(held.toPrecision(4)));
  const words =
    Object.entries({
      resource: capacity === undefined ? `${number} busy` : `${number}/${grouped(capacity)}`,
      store: `${number} held`,
      container: number,
      level: `${number} here`,
      home: `${number} here`,
      arrivals: `${number} came`,
      exit: number,
    }).find(([kind]) => kind === place.kind)?.[1] ?? '';
  const waiting = Math.min(requests, queued.get(place) ?? 0);
  const losses = [...(place.losses ?? [])].flatMap(([why, passes]) => {
    const count = countAt(flow, passes, cursor);
    return count > 0 ? `${grouped(count)} ${why}` : [];
  });
  return { cursor, held, waiting, alsoWaiting: requests - waiting, capacity, down, words, losses };
}

/** Units whose holders are not at them take the first free cells, and then come the idle, the down and the absent. */
function unitsOf(
  box: Pick<Box, 'size' | 'cells'>,
  { held, capacity = box.size, down }: Pick<Reading, 'held' | 'capacity' | 'down'>,
  taken: ReadonlySet<number>,
): (keyof typeof UNIT_ART)[] {
  const exact = box.size <= box.cells;
  const cells = (units: number): number => (exact ? units : Math.round((units * box.cells) / box.size));
  const left = {
    busy: cells(held) - (exact ? taken.size : 0),
    idle: cells(capacity - held - down),
    down: cells(down),
    'off shift': Infinity,
  };
  return Array.from({ length: box.cells }, (_, nth) => {
    if (exact && taken.has(nth)) return 'busy';
    const state = (Object.keys(left) as (keyof typeof left)[]).find((name) => left[name] > 0) as keyof typeof left;
    left[state]--;
    return state;
  });
}

const NONE: ReadonlySet<number> = new Set();

/** One member of a pool: who is busy, idle, down or off shift. */
function drawCrew(
  painter: Painter,
  { scale, toView }: Lens,
  box: Box,
  crew: Crew,
  cursor: number,
  taken: ReadonlySet<number>,
): void {
  const { staffing, first, cells, title } = crew;
  const {
    capacity = cells,
    inUse = 0,
    down = 0,
  } = staffing[countWhile(staffing, (one) => one.cursor <= cursor) - 1] ?? { capacity: 0 };
  const own = new Set([...taken].map((slot) => slot - first).filter((slot) => slot >= 0 && slot < cells));
  for (const [nth, state] of unitsOf({ size: cells, cells }, { held: inUse, capacity, down }, own).entries())
    painter.icon(UNIT_ART[state], toView(box.cell(first + nth)), box.pitch * scale);
  if (!box.namesCrews) return;
  const { x, y } = box.cell(first);
  const at = toView({ x: x + (box.mirrored ? 0.6 : -0.6) * box.pitch, y });
  painter.text(title, at, textSizeAt(scale), capacity > 0 ? INK : FAINT, box.mirrored ? 0 : 1);
}

export function drawPlace(
  painter: Painter,
  { scale, toView }: Lens,
  box: Box,
  reading: Reading,
  { taken }: Positions,
): void {
  const { kind } = box.place;
  const { held, waiting, alsoWaiting, words } = reading;
  if (box.crews.length > 0) {
    for (const crew of box.crews)
      drawCrew(painter, { scale, toView }, box, crew, reading.cursor, taken.get(box.place) ?? NONE);
  } else if (kind === 'resource') {
    for (const [nth, state] of unitsOf(box, reading, taken.get(box.place) ?? NONE).entries())
      if (state !== 'idle' || reading.capacity !== undefined)
        painter.icon(UNIT_ART[state], toView(box.cell(nth)), box.pitch * scale);
  } else if (kind === 'store' || box.size > box.cells) {
    const filled = box.size > box.cells ? Math.ceil((held * box.cells) / box.size) : held;
    const full = kind === 'store' ? PART : tokenArt(box.place.cast ?? 0);
    for (let nth = 0; nth < box.cells; nth++)
      painter.icon(nth < filled ? full : SHELF, toView(box.cell(nth)), box.pitch * scale);
  }
  if (kind === 'container') {
    const [along, share] = [box.width / 2 - PADDING - 30, held / (box.size || 1)];
    painter.rectangle('#e6eaf1', toView(box.at(along)), 60 * scale, 34 * scale);
    painter.rectangle('#56a8dd', toView(box.at(along, 17 * (1 - share))), 60 * scale, 34 * share * scale);
  }
  const size = textSizeAt(scale);
  const y = box.top + box.height - box.lossesHeight - 14;
  const foot = (along: number, line = 0): Point => toView({ x: box.at(along).x, y: y + line * LINE });
  const edge = box.width / 2 - PADDING;
  if (box.hasQueue) painter.text(words, foot(edge), size, FAINT, box.mirrored ? 0 : 1);
  else painter.text(words, foot(0), size, FAINT, 0.5);
  for (const [nth, loss] of reading.losses.entries())
    painter.text(loss, foot(-edge, nth + 1), size, LOST, box.mirrored ? 1 : 0);
  const more = alsoWaiting > 0 ? ` +${grouped(alsoWaiting)}` : '';
  if (waiting + alsoWaiting > 0)
    painter.text(
      waiting > 0 ? `${grouped(waiting)} waiting${more}` : `${grouped(alsoWaiting)} also waiting`,
      foot(-edge),
      size,
      waiting > LANE_SEATS ? ALERT : INK,
      box.mirrored ? 1 : 0,
    );
}

/** Writes on each route how many have taken it so far. */
export function drawCounts(
  painter: Painter,
  { scale, toView }: Lens,
  flow: Flow,
  { counts }: Plan,
  cursor: number,
): void {
  const size = textSizeAt(scale);
  for (const [route, point] of counts) {
    const text = grouped(countAt(flow, route.passes, cursor));
    painter.rectangle(PAPER, toView(point), size * (0.6 * text.length + 0.5), 1.25 * size, { alpha: 0.88 });
    painter.text(text, toView(point), size, FAINT, 0.5);
  }
}

export function drawTokens(
  painter: Painter,
  { scale, toView }: Lens,
  { spots, parts }: Positions,
  followed: number | null,
): void {
  for (const point of parts) painter.icon(PART, toView(point), 15 * scale);
  for (const { token, point, size } of spots)
    painter.icon(tokenArt(token.cast), toView(point), Math.max(4, size * scale));
  const chosen = spots.find(({ token }) => token.id === followed);
  if (chosen === undefined) return;
  const size = Math.max(8, chosen.size * scale);
  painter.icon(HALO, toView(chosen.point), 1.6 * size);
  painter.icon(tokenArt(chosen.token.cast), toView(chosen.point), size);
}
