import type { Link, Services } from '../../../wargame/distant/link.js';

/** The functions that a realm is handed. They take and give only numbers and texts. */
export interface Outside extends Services {
  print(text: string): void;
  /** Tells that the contestant has used Math.random. */
  unseeded(): void;
  /** A stack trace with the contestant's own files and lines. */
  locate(stack: string): string;
  /** Asks for one of the `services`. Its arguments and its answer are JSON. */
  call(name: string, args: string): string;
}

/** The functions that a realm hands back. */
export interface Inside extends Pick<Link, 'update' | 'ask'> {
  load(program: unknown, file: string): void;
  /** A line end and the name of the strategy's class, or else why it did not load. */
  loaded(): string;
  /** Whether anything at the top level of its files has changed since they were loaded. */
  changed(): boolean;
  begin(board: string, recording: boolean): void;
}

/** Near the end of the stack, a function from outside can throw an error from outside, which must not be passed on. */
export function sealed(outside: Outside): Outside {
  const seal = ([name, call]: [string, (a: unknown, b: unknown) => unknown]): [string, unknown] => [
    name,
    (a: unknown, b: unknown): unknown => {
      try {
        return call(a, b);
      } catch {
        throw new RangeError('Maximum call stack size exceeded');
      }
    },
  ];
  return Object.freeze(Object.fromEntries(Object.entries(outside).map(seal))) as unknown as Outside;
}

/** The functions of node:path that are among the services. */
export const PATH_FUNCTIONS = [
  'basename',
  'dirname',
  'extname',
  'format',
  'isAbsolute',
  'join',
  'normalize',
  'parse',
  'relative',
  'resolve',
] as const;
