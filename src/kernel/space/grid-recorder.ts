import { clip } from '../../input/show.js';
import type { Trace } from '../trace.js';
import type { CellValue } from './grid.js';

const LABEL_LENGTH = 60;

/** Keeps at least four significant digits, and the whole part. It is many times faster than `toPrecision`. */
function shortened(value: number): number {
  let scale = 1;
  while (Math.abs(value) * scale < 1000 && scale < 1e21) scale *= 10;
  return scale < 1e21 ? Math.round(value * scale) / scale : Number(value.toPrecision(4));
}

/** Collects changed cells as a log has them: how many cells to skip, how many values follow, those values, and so on. */
class Runs {
  readonly numbers: number[] = [];
  private next = 0;
  private countAt = -1;

  add(index: number, value: number): void {
    if (index > this.next || this.countAt < 0) this.countAt = this.numbers.push(index - this.next, 0) - 1;
    this.numbers[this.countAt]++;
    this.numbers.push(value);
    this.next = index + 1;
  }
}

/** Logs a grid. All its changes at one instant are one event, which is filled in when that instant is over. */
export class GridRecorder {
  /** Each value that is shown by a colour of its own, with its number in the log. */
  private readonly kinds = new Map<CellValue, number>();
  private readonly coloured: ReadonlySet<string>;
  private readonly colouredNumbers: readonly number[];
  /** Each cell as the log has it so far. */
  private readonly logged: (CellValue | undefined)[];
  private readonly touched: Uint8Array;
  private pending: number[] = [];
  private event: { t: number; type: 'cells'; grid: string } | null = null;

  constructor(
    private readonly trace: Trace,
    private readonly name: string,
    width: number,
    private readonly cells: readonly CellValue[],
    colours: readonly [value: string, colour: string][],
  ) {
    this.coloured = new Set(colours.map(([value]) => value));
    this.colouredNumbers = [...this.coloured].filter((value) => String(Number(value)) === value).map(Number);
    this.logged = cells.map(() => undefined);
    this.touched = new Uint8Array(cells.length);
    trace.add({ t: trace.now, type: 'grid', name, width, height: cells.length / width, colours });
    trace.beforeTaking(() => this.close());
    for (let index = 0; index < cells.length; index++) this.touch(index);
  }

  /** A cell is about to change. */
  touch(index: number): void {
    const { trace } = this;
    if (this.event?.t !== trace.now) {
      this.close();
      const event = { t: trace.now, type: 'cells', grid: this.name } as const;
      if (!trace.add(event)) return;
      this.event = event;
    }
    if (this.touched[index] === 0) this.pending.push(index);
    this.touched[index] = 1;
  }

  private close(): void {
    const { event, cells, kinds, logged } = this;
    if (event === null) return;
    const [kindRuns, numberRuns] = [new Runs(), new Runs()];
    const labels: string[] = [];
    const changed = new Int32Array(this.pending).sort();
    for (let nth = 0; nth < changed.length; nth++) {
      const index = changed[nth];
      const value = cells[index];
      const isNumber = typeof value === 'number' && !this.colouredNumbers.includes(value);
      const shown = isNumber && !Number.isInteger(value) ? shortened(value) : value;
      this.touched[index] = 0;
      if (shown === logged[index]) continue;
      logged[index] = shown;
      if (isNumber) {
        numberRuns.add(index, shown as number);
        continue;
      }
      if (!kinds.has(value)) {
        kinds.set(value, kinds.size);
        labels.push(this.coloured.has(String(value)) ? String(value) : clip(String(value), LABEL_LENGTH));
      }
      kindRuns.add(index, kinds.get(value) as number);
    }
    const lists = { labels, kinds: kindRuns.numbers, numbers: numberRuns.numbers };
    Object.assign(event, Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)));
    this.trace.weigh(4 * lists.kinds.length + 9 * lists.numbers.length + LABEL_LENGTH * labels.length);
    this.pending = [];
    this.event = null;
  }
}
