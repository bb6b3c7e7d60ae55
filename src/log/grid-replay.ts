import { type CellsEvent, eachRun, type GridHistory } from './grid-history.js';
import { countWhile } from './replay.js';

/** The kind of a cell that holds a number, and of one that the log has not told of yet. */
export const NUMBER = -1;
export const UNKNOWN = -2;

/** A snapshot is kept whenever about this many grids' worth of cells have changed. */
const SNAPSHOT_SPACING = 8;

/** A grid at one moment. A cell's kind is the number of its label, or NUMBER. */
export interface GridState {
  readonly kinds: Int32Array;
  readonly numbers: Float64Array;
  /** How many frames have been applied. */
  frames: number;
}

export interface Line {
  readonly times: number[];
  readonly values: number[];
}

const copyOf = ({ kinds, numbers, frames }: GridState): GridState => ({
  kinds: kinds.slice(),
  numbers: numbers.slice(),
  frames,
});

function extend(line: Line, time: number, value: number): void {
  if (line.values.at(-1) === value) return;
  line.times.push(time);
  line.values.push(value);
}

/** Gives a logged grid at any moment, and its figures over time. */
export class GridReplay {
  /** For each label, how many cells have held it. */
  readonly counts: Line[];
  /** The mean of the cells that hold numbers, and the least and greatest of those in the whole log. */
  readonly mean: Line = { times: [], values: [] };
  readonly range = { least: Infinity, most: -Infinity };
  private readonly snapshots: GridState[] = [];
  private state: GridState;

  constructor(readonly grid: GridHistory) {
    const size = grid.width * grid.height;
    const hasNumbers = grid.frames.some(({ numbers }) => numbers);
    this.state = {
      kinds: new Int32Array(size).fill(UNKNOWN),
      numbers: new Float64Array(hasNumbers ? size : 0),
      frames: 0,
    };
    this.counts = grid.labels.map(() => ({ times: [grid.t], values: [0] }));
    const counts = new Int32Array(grid.labels.length);
    let [changed, numbered, total] = [Infinity, 0, 0];
    for (const frame of grid.frames) {
      if (changed > SNAPSHOT_SPACING * size) {
        this.snapshots.push(copyOf(this.state));
        changed = 0;
      }
      const touched = new Set<number>();
      const tally = (cell: number, sign: number): void => {
        const kind = this.state.kinds[cell];
        if (kind >= 0) {
          counts[kind] += sign;
          touched.add(kind);
        } else if (kind === NUMBER) {
          const value = this.state.numbers[cell];
          numbered += sign;
          total += sign * value;
          this.range.least = Math.min(this.range.least, value);
          this.range.most = Math.max(this.range.most, value);
        }
      };
      changed += 1 + (frame.kinds?.length ?? 0) + (frame.numbers?.length ?? 0);
      this.apply(frame, tally);
      for (const kind of touched) extend(this.counts[kind], frame.t, counts[kind]);
      if (numbered > 0) extend(this.mean, frame.t, total / numbered);
    }
    if (this.snapshots.length === 0) this.snapshots.push(copyOf(this.state));
  }

  /** The grid after so many events of the log. It is valid until the next call. */
  at(cursor: number): Readonly<GridState> {
    const { frames, cursors } = this.grid;
    const wanted = countWhile(cursors, (one) => one <= cursor);
    const nearest = this.snapshots[countWhile(this.snapshots, (one) => one.frames <= wanted) - 1];
    if (wanted < this.state.frames || nearest.frames > this.state.frames) this.state = copyOf(nearest);
    while (this.state.frames < wanted) this.apply(frames[this.state.frames]);
    return this.state;
  }

  /** Each value that one cell has held: a label or a number. */
  historyOf(cell: number): { time: number; cursor: number; value: string | number }[] {
    const { frames, cursors, labels } = this.grid;
    const changes: ReturnType<GridReplay['historyOf']> = [];
    frames.forEach(({ t: time, kinds, numbers }, nth) => {
      for (const runs of [kinds, numbers]) {
        eachRun(runs, (first, at, length) => {
          if (cell < first || cell >= first + length) return;
          const value = (runs as number[])[at + cell - first];
          changes.push({ time, cursor: cursors[nth], value: runs === kinds ? labels[value] : value });
        });
      }
    });
    return changes;
  }

  /** `tally` hears of each cell before it changes, with −1, and afterwards, with 1. */
  private apply(frame: CellsEvent, tally?: (cell: number, sign: number) => void): void {
    const { kinds, numbers } = this.state;
    for (const runs of [frame.kinds, frame.numbers]) {
      const isNumbers = runs === frame.numbers;
      eachRun(runs, (first, at, length) => {
        for (let nth = 0; nth < length; nth++) {
          const value = (runs as number[])[at + nth];
          tally?.(first + nth, -1);
          kinds[first + nth] = isNumbers ? NUMBER : value;
          if (isNumbers) numbers[first + nth] = value;
          tally?.(first + nth, 1);
        }
      });
    }
    this.state.frames++;
  }
}
