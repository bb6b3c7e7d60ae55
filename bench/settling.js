// The verdict on a warm-up for an M/M/1 queue, from the same code as a report's.

import { MeanSeries } from '#src/experiment/sheets/mean-series';
import { Settling } from '#src/experiment/sheets/settling';
import { Resource, Simulation } from '#src/index';
import { headOf } from '#src/log/chunk';

/** A service takes a minute on average, and the queue is sampled 200 times.
 * @param {{ load: number, minutes: number, runs: number, seed: number }} options */
export function settlingOf({ load, minutes, runs, seed }) {
  /** @type {[run: number, chunk: Uint8Array][]} */
  const chunks = [];
  for (let run = 1; run <= runs; run++) {
    const sim = new Simulation({ seed: seed * runs + run });
    const [desk, service] = [new Resource(sim), sim.random('service').exponential({ mean: 1 })];
    const { records } = Reflect.get(sim, 'runtime');
    /** @param {Uint8Array} chunk */
    records.archive = (chunk) => {
      chunks.push([run, chunk]);
      return () => chunk;
    };
    sim.arrivals(sim.random('gaps').exponential({ rate: load }), function* customer() {
      yield* desk.use(service.sample());
    });
    sim.track('queue', () => desk.queueLength, { every: minutes / 200 });
    sim.run({ until: minutes });
    records.flush();
  }
  const series = new MeanSeries();
  for (const [run, chunk] of chunks) series.add(run, chunk, headOf(chunk));
  const settling = new Settling(series, runs);
  for (const [run, chunk] of chunks) settling.add(run, chunk, headOf(chunk));
  return settling.result().verdict;
}
