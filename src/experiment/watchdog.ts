import { LOADING_SECONDS } from './defaults.js';

const POLL_MS = 100;

/** Special run numbers: the worker has not begun, or is loading the user's file. */
export const STARTING = -2;
export const LOADING = -1;

/** What a worker is doing: the number of its run, and which of that run's files is running. */
export type Pulse = readonly [run: number, file: number];

/**
 * Calls `expire` when one file has taken over `timeout` seconds on one run. Two files in a run each have the whole
 * timeout, and loading gets `loadingTimeout` and some more. Returns the function that ends the watch.
 */
export function watch(
  read: () => Pulse,
  timeout: number,
  expire: (...pulse: Pulse) => void,
  loadingTimeout = timeout,
): () => void {
  let seen = STARTING;
  // Count polls in place of reading the clock, so that suspending the machine causes no timeout.
  let polls: number[] = [];
  const timer = setInterval(() => {
    const [run, file] = read();
    if (run === seen) polls[file] = (polls[file] ?? 0) + 1;
    else polls = [];
    seen = run;
    const allowed = run === LOADING ? loadingTimeout + LOADING_SECONDS : timeout;
    if (run !== STARTING && polls[file] * POLL_MS >= allowed * 1000) expire(run, file);
  }, POLL_MS);
  return () => clearInterval(timer);
}
