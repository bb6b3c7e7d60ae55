import { refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { grouped, show } from '../input/show.js';
import { Tally } from '../kernel/index.js';
import { type Observations, observationsBehind } from '../stats/observations.js';
import { isWhole, sharesIn } from '../stats/shares.js';
import { isScalar, type Scalar } from './parameters.js';
import { Ratio } from './ratio.js';
import { Share } from './share.js';

/** A store's whole statistics are 111 measures. */
const MAX_MEASURES = 2000;
const MAX_DEPTH = 8;

/** What one run measured. Booleans are summed up as rates and numbers as means; null is no observation. */
export type Outcome = Readonly<Record<string, Scalar | null>>;

/** Hears of what a flat outcome does not show. */
export interface Flattening {
  /** The value counts as no observation. */
  infinite(name: string, value: number): void;
  /** The names that begin so are the shares of a state, and one that is missing is 0. */
  whole(prefix: string): void;
  /** The measure is a share, and is shown as a percentage. */
  share(name: string): void;
  /** The measure is one total over another. */
  ratio(name: string, top: number, bottom: number): void;
  /** The names that begin so are the statistics of a tally, which had these observations. */
  tally(prefix: string, observations: Observations): void;
}

const isPlain = (value: object): boolean => Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;

/** What `run` returned, as a flat outcome. */
export function outcomeOf(returned: unknown, notice: Flattening): Outcome {
  if (returned instanceof Promise || Symbol.iterator in Object(returned)) {
    throw new InputError(
      'run() must return an object of named measures; it cannot be async, a generator, or return a list',
    );
  }
  if (returned instanceof Ratio || returned instanceof Share)
    throw new InputError('run() must give its ratio or share a name, as in { served: ratio(a, b) }');
  if (typeof returned !== 'object' || returned === null)
    refuse('What run() returns', 'an object of measures, such as { meanWait }', returned);
  const entries = new Map<string, Scalar | null>();
  const add = (name: string, value: Scalar | null): void => {
    if (entries.has(name)) throw new InputError(`run() returned two measures named ${show(name)}`);
    entries.set(name, value);
  };
  const visit = (name: string, value: unknown, depth: number): void => {
    if (entries.size > MAX_MEASURES) throw new InputError(`run() can return at most ${grouped(MAX_MEASURES)} measures`);
    if (value === Infinity || value === -Infinity) {
      notice.infinite(name, value);
      add(name, null);
    } else if (isScalar(value)) add(name, value === 0 ? 0 : value);
    else if (value === null || value === undefined || typeof value === 'number') add(name, null);
    else if (value instanceof Share) {
      notice.share(name);
      visit(name, value.figure, depth);
    } else if (value instanceof Ratio) {
      notice.ratio(name, value.top, value.bottom);
      visit(name, value.value, depth);
    } else if (value instanceof Tally || (depth < MAX_DEPTH && isPlain(value))) visitAll(`${name}.`, value, depth + 1);
    else
      throw new InputError(
        `the measure ${show(name)} is not a number, a boolean or plain data; did you mean its statistics()?`,
      );
  };
  const visitAll = (prefix: string, given: object, depth: number): void => {
    const group = given instanceof Tally ? given.statistics() : given;
    const observations = observationsBehind(group);
    if (observations !== undefined) notice.tally(prefix, observations);
    if (isWhole(group)) notice.whole(prefix);
    for (const key of sharesIn(group)) notice.share(prefix + key);
    for (const [key, value] of Object.entries(group)) visit(prefix + key, value, depth);
  };
  visitAll('', returned, 0);
  return Object.fromEntries(entries);
}
