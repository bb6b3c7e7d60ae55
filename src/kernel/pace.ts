import { isAt } from '../calendar/time-rounding.js';
import { onlyKeys, positive, refuse } from '../input/checks.js';
import { type RunResult, resultOf } from './run-result.js';
import type { Simulation } from './simulation.js';

/** The clock moves at least this often, so that what outside code schedules lands at about the right time. */
const LONGEST_SLEEP_MS = 50;

/** The options of `sim.runPaced`. */
export interface PaceOptions {
  /** Units of simulated time in each real second. The default is 1. */
  speed?: number;
  until?: number;
  /** Ends the run early, with the reason `stopped`. */
  signal?: { readonly aborted: boolean };
}

/** Runs in step with the wall clock. A model that falls behind catches up; its results are those of a plain run. */
export async function runPaced(sim: Simulation, options: PaceOptions): Promise<RunResult> {
  onlyKeys('runPaced', options, ['speed', 'until', 'signal']);
  const { until = Infinity, signal } = options;
  if (typeof until !== 'number' || !(until >= sim.now)) refuse('runPaced: until', `now (${sim.now}) or later`, until);
  const speed = positive('runPaced: speed', options.speed ?? 1) / 1000;
  const [origin, started] = [sim.now, performance.now()];
  const due = (): number => Math.max(sim.now, origin + (performance.now() - started) * speed);
  for (let slept = started; ; ) {
    // Going from event to event leaves the clock at the last one, as a plain run does.
    const next = Math.min(until, sim.peek());
    const stop = next === Infinity ? sim.now : Math.min(next, due());
    const result = isAt(stop, until) ? sim.run({ until }) : sim.runStage(stop);
    if (result.reason === 'stopped' || sim.now >= until || (until === Infinity && sim.pending === 0)) return result;
    const early = (Math.min(until, sim.peek()) - due()) / speed;
    const sinceSleep = performance.now() - slept;
    if (early > 0 || sinceSleep > LONGEST_SLEEP_MS) {
      await new Promise((resolve) => setTimeout(resolve, Math.max(0, Math.min(LONGEST_SLEEP_MS, early))));
      slept = performance.now();
    }
    if (signal?.aborted) return resultOf(sim.runtime, true);
  }
}
