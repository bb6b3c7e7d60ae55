import { sum } from 'simple-statistics';
import { highest } from '../../../../../src/flow/figures.js';
import type { Place } from '../../../../../src/flow/flow.js';
import { grouped } from '../../../../../src/input/show.js';
import type { Staffing, StepSeries } from '../../../../../src/log/history.js';
import { fontOf, textWidth } from '../../../board/art.js';
import type { Point } from '../../../board/painter.js';

export const TITLE_SIZE = 14;
/** A picture opens at this scale or larger, even if it does not fit. */
export const READABLE_SCALE = 0.8;
const SMALLEST_TEXT = 11;

/** The size of small text on the screen. It shrinks only when the user zooms out past a readable scale. */
export const textSizeAt = (scale: number): number =>
  Math.round(Math.max(12 * scale, SMALLEST_TEXT * Math.min(1, scale / READABLE_SCALE)));

export const PADDING = 10;
export const LINE = 15;
const WIDEST_TITLE = 190;
const [HEAD, FOOT] = [30, 25];
/** So many of a queue are drawn, in two rows. Its count tells the rest. */
export const LANE_SEATS = 8;
const LANE_PITCH = 16;
const MOST_CELLS = 240;
/** A pool with up to this many members has a named row for each. */
const MOST_ROWS = 16;
const [WIDEST_MEMBER, ROW_CELLS] = [130, 10];
export const MEMBER_SIZE = 14;

/** The cells of one member of a pool. */
export interface Crew {
  readonly staffing: readonly Staffing[];
  readonly title: string;
  readonly first: number;
  readonly cells: number;
}

/** Shortens a name in its middle, since names that are alike tend to differ at their ends. */
function fitted(name: string, size = TITLE_SIZE, widest = WIDEST_TITLE): string {
  const letters = [...name.slice(0, 400)];
  let text = name;
  for (let kept = Math.min(20, letters.length >> 1); textWidth(text, fontOf(size)) > widest && kept > 0; kept--)
    text = `${letters.slice(0, kept).join('')}…${[...name].slice(-kept).join('')}`;
  return text;
}

/** A place as it is drawn: a title, a queue beside a grid of cells, and a line of figures. Sizes are pixels at a zoom of 1. */
export class Box {
  /** Its centre. */
  x = 0;
  y = 0;
  /** Whether its traffic runs from right to left, and so has its queue on the right. */
  mirrored = false;
  readonly width: number;
  readonly height: number;
  readonly title: string;
  /** The line that says how full it is. */
  readonly fullness: StepSeries | undefined;
  /** The most that it ever has room for, or holds. A cell stands for one of those, unless they are too many. */
  readonly size: number;
  readonly cells: number;
  readonly pitch: number;
  readonly hasQueue: boolean;
  /** The height of the lines under its figures that count those who went without. */
  readonly lossesHeight: number;
  /** A pool's members, unless they are too many for a cell each. */
  readonly crews: readonly Crew[];
  /** Whether each of those has rows of its own, with its name. */
  readonly namesCrews: boolean;
  private readonly columns: number;

  constructor(
    readonly place: Place,
    readonly lines: ReadonlyMap<string, StepSeries> | undefined,
    residents: number,
    members: ReadonlyMap<number, readonly Staffing[]> | undefined,
  ) {
    const { kind, name } = place;
    const passage = kind === 'arrivals' || kind === 'exit';
    this.title = fitted(name);
    this.fullness = lines?.get(place.fullness ?? '');
    const staffings = (place.members ?? []).map((_, nth) => members?.get(nth) ?? []);
    const sizes = staffings.map((all) =>
      all.reduce((most, { capacity = 0, inUse, down }) => Math.max(most, capacity, inUse + down), 1),
    );
    const perRow = Math.min(
      ROW_CELLS,
      sizes.reduce((a, b) => Math.max(a, b), 1),
    );
    const spaces = sizes.map((cells) => (sizes.length <= MOST_ROWS ? perRow * Math.ceil(cells / perRow) : cells));
    const fits = sizes.length > 0 && sum(spaces) <= MOST_CELLS;
    this.namesCrews = fits && sizes.length <= MOST_ROWS;
    this.crews = (fits ? staffings : []).map((staffing, nth) => ({
      staffing,
      title: fitted(place.members?.[nth] ?? '', MEMBER_SIZE, WIDEST_MEMBER),
      first: sum(spaces.slice(0, nth)),
      cells: sizes[nth],
    }));
    this.size = fits ? sum(spaces) : Math.max(residents, highest(this.fullness), highest(lines?.get('capacity')));
    this.cells =
      passage || kind === 'container' || place.fullness === ''
        ? 0
        : Math.max(1, Math.min(MOST_CELLS, Math.ceil(this.size)));
    this.pitch = this.namesCrews ? 22 : this.cells > 60 ? 10 : kind === 'resource' && this.cells <= 24 ? 26 : 17;
    this.columns = this.namesCrews
      ? perRow
      : Math.max(1, this.cells <= 4 ? this.cells : Math.ceil(Math.sqrt(2 * this.cells)));
    this.hasQueue = !passage && kind !== 'home' && kind !== 'level';
    this.lossesHeight = LINE * (place.losses?.size ?? 0);
    const names = this.namesCrews
      ? Math.max(...this.crews.map(({ title }) => textWidth(title, fontOf(MEMBER_SIZE))))
      : 0;
    const inner =
      names +
      (this.hasQueue ? (LANE_SEATS / 2) * LANE_PITCH + 14 : 0) +
      (kind === 'container' ? 64 : this.columns * this.pitch);
    const titled = textWidth(this.title, fontOf(TITLE_SIZE)) + (passage ? 12 : 0);
    this.width = Math.ceil(
      2 * PADDING +
        Math.max(
          titled,
          inner,
          passage ? textWidth(`${grouped(place.passes.length)} came`, fontOf(TITLE_SIZE)) : this.hasQueue ? 150 : 84,
        ),
    );
    this.height = passage
      ? 48
      : HEAD + FOOT + this.lossesHeight + Math.max(this.hasQueue ? 2 * LANE_PITCH : 0, this.rows * this.pitch);
  }

  get left(): number {
    return this.x - this.width / 2;
  }

  get top(): number {
    return this.y - this.height / 2;
  }

  /** A point so far from its centre, in the direction of its traffic and downwards from the middle of its body. */
  at(along: number, down = 0): Point {
    return { x: this.x + (this.mirrored ? -along : along), y: this.y + (HEAD - FOOT - this.lossesHeight) / 2 + down };
  }

  cell(nth: number): Point {
    const { columns, pitch, rows } = this;
    const first = this.hasQueue ? this.width / 2 - PADDING - (columns - 0.5) * pitch : ((1 - columns) / 2) * pitch;
    return this.at(first + (nth % columns) * pitch, (Math.floor(nth / columns) - (rows - 1) / 2) * pitch);
  }

  /** Seat 0 is the head of the queue. */
  seat(nth: number): Point {
    return this.at(
      PADDING - this.width / 2 + (LANE_SEATS / 2 - (nth >> 1) - 0.5) * LANE_PITCH,
      ((nth % 2) - 0.5) * LANE_PITCH,
    );
  }

  covers({ x, y }: Point, margin = 0): boolean {
    return Math.abs(x - this.x) <= this.width / 2 + margin && Math.abs(y - this.y) <= this.height / 2 + margin;
  }

  private get rows(): number {
    return Math.ceil(this.cells / this.columns);
  }
}
