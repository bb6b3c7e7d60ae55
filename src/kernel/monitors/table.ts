import { onlyKeys, refuse } from '../../input/checks.js';
import type { TableValue } from '../../log/chunk.js';
import { runtimeOf } from '../runtime.js';
import type { Simulation } from '../simulation.js';
import type { Sheet } from './records.js';

/**
 * A record for each customer or part. An experiment with `--out` writes it as a CSV file.
 * @example
 * ```ts
 * import { Simulation, Table } from 'sandtable';
 *
 * const sim = new Simulation();
 * const sales = new Table(sim, { name: 'sales' });
 * sales.add({ at: sim.now, item: 'tea' });
 * console.log(sales.rows()[0].item); // tea
 * ```
 */
export class Table<
  Row extends { readonly [Column in keyof Row]: TableValue | undefined } = Record<string, TableValue | undefined>,
> {
  readonly name: string;
  private readonly sheet: Sheet;

  constructor(sim: Simulation, options: { name?: string } = {}) {
    const { records } = runtimeOf(sim, 'Table');
    onlyKeys('Table', options, ['name']);
    this.name = String(options.name ?? 'table');
    this.sheet = records.open('table', this.name);
  }

  /** Adds a copy. Rows need not have the same columns. Undefined and NaN are kept as null. */
  add<Given extends { readonly [Column in keyof Given]: TableValue | undefined }>(
    row: string extends keyof Row ? Given : Row,
  ): void {
    if (typeof row !== 'object' || row === null || Symbol.iterator in row)
      refuse(`A row of ${this.name}`, 'an object with named values', row);
    this.sheet.add(row as Record<string, unknown>);
  }

  /** A copy of every row, in the order of adding. A reset of the statistics leaves them. */
  rows(): Row[] {
    return this.sheet.rows() as Row[];
  }
}
