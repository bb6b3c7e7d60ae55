import { refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { parseNumber } from '../../input/parse-chance.js';

export interface ProblemOptions {
  /** The measure or parameter to minimise. `minimize` works too. */
  minimise?: string | undefined;
  minimize?: string | undefined;
  /** The measure or parameter to maximise. `maximize` works too. */
  maximise?: string | undefined;
  maximize?: string | undefined;
  /** Limits on the means of measures, such as `'served>=85%'`. */
  require?: string | readonly string[] | undefined;
}

/** The objective, or a requirement. Its score for a value is `sign` × (value − `limit`), and lower is better. */
export interface Criterion {
  readonly name: string;
  readonly sign: 1 | -1;
  readonly limit: number;
  /** A score below 0 always meets a requirement. A score of exactly 0 meets it only if it is not strict. */
  readonly strict: boolean;
  /** Describes the criterion in words, with `label` as the name of its measure. */
  text(label: string): string;
}

function requirement(text: unknown): Criterion {
  const [, name, side, equal, figure = ''] =
    (typeof text === 'string' && /^\s*(.*\S)\s*([<>])(=?)([^<>]*)$/s.exec(text)) || [];
  const limit = parseNumber(figure);
  if (!Number.isFinite(limit))
    refuse('A requirement', "a measure, >= or <=, and a number, in quotes for the shell, such as 'served>=85%'", text);
  return {
    name,
    sign: side === '<' ? 1 : -1,
    limit,
    strict: !equal,
    text: (label) => `${label} ${side}${equal} ${figure.trim()}`,
  };
}

/** The objective, and then the requirements. */
export function criteriaOf({ minimise, minimize, maximise, maximize, require = [] }: ProblemOptions): Criterion[] {
  const given = [minimise, minimize, maximise, maximize].filter((name) => name !== undefined);
  if (given.length !== 1) throw new InputError('give one measure or parameter, to either minimise or maximise');
  const [name] = given;
  if (typeof name !== 'string') refuse('What to optimise', 'the name of a measure or a parameter', name);
  const least = (minimise ?? minimize) !== undefined;
  const objective = {
    name,
    sign: least ? 1 : -1,
    limit: 0,
    strict: false,
    text: (label: string) => `${least ? 'least' : 'greatest'} ${label}`,
  } as const;
  return [objective, ...[require].flat().map(requirement)];
}
