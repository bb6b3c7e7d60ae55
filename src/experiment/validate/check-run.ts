import { MONDAY } from '../../calendar/weekdays.js';
import { InputError } from '../../input/input-error.js';
import { clip, show } from '../../input/show.js';
import type { Simulation } from '../../kernel/index.js';
import type { Outcome } from '../../model/measures.js';
import { type Case, casesOf } from './cases.js';
import type { Design, Job, Reach } from './design.js';
import { logFigures } from './log-figures.js';

/** The runs for the pieces of one log have seeds this far apart, so that no other run has one of them. */
const PIECE_SEEDS = 1e11;

/** A finished run, with the times at which it began and was stopped. `end` is null if it had nothing left to do. */
export interface Finished {
  readonly sim: Simulation;
  readonly start: number;
  readonly end: number | null;
}

const originOf = (sim: Simulation): number => sim.runtime.calendar.zero ?? MONDAY;

/** The cases in a run's table, moved by `shift` and rounded down as the log's times are. */
function casesIn(sim: Simulation, { table, steps, unit, resolution, activities }: Design, shift: number): Case[] {
  const rows = sim.runtime.records.table(table)?.rows();
  if (rows === undefined)
    throw new InputError(
      `observed names the table ${show(table)}, but the run has no new Table(sim, { name: ${show(table)} })`,
    );
  const lacking = [...steps, ...(activities ? ['case', 'activity'] : [])].find(
    (column) => !rows.some((row) => column in row),
  );
  if (rows.length > 0 && lacking !== undefined)
    throw new InputError(
      `the table ${show(table)} has no column ${show(lacking)}; it has ${clip(Object.keys(rows[0]).map(show).join(', '), 200)}`,
    );
  const origin = originOf(sim) + shift;
  const instantOf = (time: unknown, step: string): number => {
    if (time === null || time === undefined) return Number.NaN;
    if (Number.isFinite(time))
      return resolution * Math.floor(Math.round(origin + (time as number) * unit) / resolution);
    throw new InputError(
      `the table ${show(table)} has ${show(time)} in its column ${show(step)}; give a time such as sim.now, or null`,
    );
  };
  const entries = rows.map((row) => ({
    times: steps.map((step) => instantOf(row[step], step)),
    case: activities ? String(row.case) : undefined,
    activity: activities ? String(row.activity) : undefined,
  }));
  return casesOf(entries, activities !== null);
}

function reachOf({ sim, start, end }: Finished, design: Design): Reach {
  const [cases, { epoch, epochTime }] = [casesIn(sim, design, 0), sim.runtime];
  const instant = (time: number): number => Math.round(originOf(sim) + time * design.unit);
  return {
    start: instant(start),
    reset: epoch > 0 ? instant(epochTime) : null,
    first: cases[0]?.start ?? null,
    last: cases.at(-1)?.start ?? null,
    end: end === null ? null : instant(end),
  };
}

/**
 * Makes one imitation of the logs, with a run of the model for each of their pieces, and gives its figures. If the job has
 * no pieces yet, it gives the reach of one run for each table, as JSON.
 */
export function checkRun({ designs }: Job, seed: number, run: (seed: number) => Finished): Outcome {
  const count = Math.max(...designs.map(({ pieces }) => pieces.length));
  if (count === 0) {
    const finished = run(seed);
    return Object.fromEntries(designs.map((design) => [design.table, JSON.stringify(reachOf(finished, design))]));
  }
  const cases = Array.from({ length: count }, (_, nth) => {
    const { sim } = run(seed + nth * PIECE_SEEDS);
    return designs.map((design) => (nth < design.pieces.length ? casesIn(sim, design, design.pieces[nth].shift) : []));
  });
  const figures = designs.flatMap((design, table) => logFigures(design, (_, nth) => cases[nth][table]));
  return Object.fromEntries(figures.flatMap(({ name, value }) => (Number.isNaN(value) ? [] : [[name, value]])));
}
