import { momentText } from '../calendar/time-text.js';
import { InputError } from '../input/input-error.js';
import { type RunResult, resultOf } from './run-result.js';
import { Runner } from './runner.js';
import type { Runtime } from './runtime.js';
import type { Signal } from './signal.js';

/** Runs until a signal fires or a process ends. Throws its error if it fails, or if the events run out first. */
export function runUntil(runtime: Runtime, awaited: Signal<unknown> | Runner): RunResult & { value: unknown } {
  if (awaited.runtime !== runtime) throw new InputError(`run: ${awaited.name} belongs to another simulation`);
  const ending = (): { failed: boolean; outcome: unknown } | null =>
    awaited instanceof Runner ? (awaited.alive ? null : awaited) : awaited.result;
  if (awaited instanceof Runner && awaited.alive) awaited.joiners ??= new Set(); // So that its end is announced.
  runtime.awaited = awaited;
  const stopped = ending() === null && runtime.background.run(Infinity);
  const ended = ending();
  if (ended?.failed) {
    runtime.unheard.delete(awaited);
    throw awaited instanceof Runner ? awaited.failure() : ended.outcome;
  }
  if (ended === null && !stopped) {
    const state = awaited instanceof Runner ? `still waits for ${awaited.waitingFor}` : 'has not fired';
    const moment = momentText(runtime.agenda.now, runtime.calendar.clock);
    throw new InputError(`run: no event is left at ${moment}, and ${awaited.name} ${state}`);
  }
  return Object.assign(resultOf(runtime, ended === null), { value: ended?.outcome });
}
