import type { Bench } from '../lab.js';
import type { Candidate, Trials } from './trials.js';

/** The settings that the optimiser wants to run next, the most important first. */
export interface Proposal {
  readonly candidates: Iterable<Candidate>;
  /** How many more runs to give each candidate. By default a candidate's runs are doubled. */
  readonly runs?: number;
  /** The most runs to spend on them all. */
  readonly allowance?: number;
}

/** A stage of the optimiser. It yields proposals, and each `yield` returns whether any run was made. */
export type Proposer<Result> = Generator<Proposal, Result, boolean>;

/** The optimiser's main loop: runs each proposal and records the results in `trials`, until the proposer returns. */
export async function proposeAndObserve<Result>(
  bench: Bench,
  trials: Trials,
  proposer: Proposer<Result>,
): Promise<Result> {
  let step = proposer.next(true);
  while (!step.done) step = proposer.next(await trials.observe(bench, step.value));
  return step.value;
}
