import type { SimulationEvent } from './simulation-log.js';

export type GridEvent = Extract<SimulationEvent, { type: 'grid' }>;
export type CellsEvent = Extract<SimulationEvent, { type: 'cells' }>;

/** All that has happened to one grid. */
export interface GridHistory extends GridEvent {
  readonly labels: string[];
  readonly frames: CellsEvent[];
  /** How many events had happened, with each frame. */
  readonly cursors: number[];
}

/** Calls `visit` for each run of changed cells, with its first cell, where its values begin in `runs`, and its length. */
export function eachRun(runs: readonly number[] = [], visit: (cell: number, at: number, length: number) => void): void {
  for (let at = 0, cell = 0; at < runs.length; at += 2 + runs[at + 1]) {
    cell += runs[at];
    visit(cell, at + 2, runs[at + 1]);
    cell += runs[at + 1];
  }
}

/** Throws if the frame does not fit its grid. */
export function addFrame(grid: GridHistory | undefined, frame: CellsEvent, cursor: number): void {
  if (grid === undefined) throw new Error(`there is no grid ${frame.grid}`);
  for (const label of frame.labels ?? []) grid.labels.push(label);
  for (const runs of [frame.kinds, frame.numbers]) {
    eachRun(runs, (cell, at, length) => {
      const fits = cell >= 0 && length > 0 && cell + length <= grid.width * grid.height;
      if (!fits || !Number.isInteger(cell) || !Number.isInteger(length) || at + length > (runs as number[]).length)
        throw new Error(`the cells do not fit ${grid.name}`);
    });
  }
  eachRun(frame.kinds, (_cell, at, length) => {
    for (let nth = at; nth < at + length; nth++)
      if (grid.labels[(frame.kinds as number[])[nth]] === undefined) throw new Error('a cell has no such label');
  });
  grid.frames.push(frame);
  grid.cursors.push(cursor);
}
