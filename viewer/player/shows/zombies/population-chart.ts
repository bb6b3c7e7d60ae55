import { grouped } from '../../../../src/input/show.js';
import type { ZombieLog } from '../../../../src/zombies/events.js';
import { PLANT } from '../../../../src/zombies/grid.js';
import { populationsOf } from '../../../../src/zombies/populations.js';
import type { ZombieScene } from '../../../../src/zombies/replay.js';
import { StepChart } from '../../panels/step-chart.js';

const COLOURS = { zombies: '#ff8a65', plants: '#5fdc7a', goals: '#ffd23e' } as const;

export function populationChart(log: ZombieLog, seek: (turn: number) => void): StepChart {
  const counts = populationsOf(log);
  const { turn } = log.header.start;
  const times = counts.goals.map((_, nth) => turn + nth);
  const names = ['zombies', 'plants', 'goals'] as const;
  const series = names.map((name) => ({ name, colour: COLOURS[name], times, values: counts[name] }));
  return new StepChart(
    'Populations over time',
    series,
    turn,
    times[times.length - 1],
    (time) => `turn ${grouped(time)}`,
    seek,
  );
}

/** The chart's three figures, counted on the board itself. */
export function populationsIn({ grid, marks, goalsLeft }: ZombieScene): number[] {
  const plants = [...marks.keys()].filter((index) => grid.cells[index] === PLANT).length;
  return [marks.size - plants, plants, goalsLeft];
}
