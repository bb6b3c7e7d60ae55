// node sim-tests/release/record.js: adds what this built checkout promises to the records of earlier releases.
// Nothing leaves the records this way. To break a promise on purpose, delete its line, and say so in the changelog.
import assert from 'node:assert';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import transpile from '../../scripts/transpile.js';
import { programsOf, wordsOf } from './manual.js';
import { pinnedResults } from './pinned.js';
import { surfaceOf } from './surface.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const read = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');
const write = (name, text) => writeFileSync(new URL(name, import.meta.url), `${text}\n`);

await transpile();
const { program } = await import('#src/cli/program');
const [pinned, words] = [await pinnedResults(root), wordsOf(root)];
assert.deepStrictEqual(pinned, { ...pinned, ...JSON.parse(read('pinned.json')) });
const shown = (await surfaceOf(root, program())).filter((line) => words.has(line.split(' ').at(-1)));

write('pinned.json', JSON.stringify(pinned, null, 2));
write('shown.txt', [...new Set([...read('shown.txt').trim().split('\n'), ...shown])].sort().join('\n'));
write(
  'programs.json',
  JSON.stringify([...new Set([...JSON.parse(read('programs.json')), ...programsOf(root)])], null, 2),
);
