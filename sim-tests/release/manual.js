import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The text of each page of the manual of the package at `root`, by its path. */
export function manualOf(root) {
  const pages = readdirSync(join(root, 'docs'), { recursive: true }).filter((name) => name.endsWith('.md'));
  const paths = [
    'README.md',
    ...pages.filter((name) => !/^(design|contributing)/.test(name)).map((name) => `docs/${name}`),
  ];
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path), 'utf8')]));
}

/** The whole programs on a page. Its other blocks of TypeScript are signatures. */
export const programsIn = (text) => [...text.matchAll(/```ts\n(import .*?)```/gs)].map(([, code]) => code);

/** The TypeScript programs that the manual shows. */
export function programsOf(root) {
  return Object.values(manualOf(root)).flatMap((text) => programsIn(text));
}

/** Every word and flag that the manual shows as code. */
export function wordsOf(root) {
  const code = Object.values(manualOf(root)).flatMap((text) => text.match(/```.*?```|`[^`]+`/gs) ?? []);
  return new Set(code.join(' ').match(/--[\w-]+|\w+/g));
}
