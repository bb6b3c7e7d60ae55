import type { Bench } from '../lab.js';
import type { Candidate, Trials } from './trials.js';

/** Settings to run next, the most wanted first. */
export interface Proposal {
  readonly candidates: Iterable<Candidate>;
  /** How many runs to give each. By default it is as many as it has had. */
  readonly runs?: number;
  /** The most runs to spend on them all. */
  readonly allowance?: number;
}

/** A part of the optimiser. It yields proposals, and is told of each whether any run was made for it. */
export type Proposer<Result> = Generator<Proposal, Result, boolean>;

/** The optimiser's loop: it runs what is proposed, and lets `trials` observe the results, until nothing more is proposed. */
export async function proposeAndObserve<Result>(
  bench: Bench,
  trials: Trials,
  proposer: Proposer<Result>,
): Promise<Result> {
  let step = proposer.next(true);
  while (!step.done) step = proposer.next(await trials.observe(bench, step.value));
  return step.value;
}
