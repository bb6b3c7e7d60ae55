// node sim-tests/release/record.js [PACKAGE]: adds what a built package promises to the records of earlier releases.
// It refuses if a promise has been broken, so nothing can leave the records this way.
import assert from 'node:assert';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pinnedResults } from './pinned.js';
import { surfaceOf } from './surface.js';

const root = resolve(process.argv[2] ?? '.');
const [surfaceFile, pinnedFile] = ['surface.txt', 'pinned.json'].map((name) => new URL(name, import.meta.url));
const pinned = await pinnedResults(root);

if (existsSync(surfaceFile)) {
  const record = readFileSync(surfaceFile, 'utf8').trimEnd().split('\n');
  const { lines } = await surfaceOf(root, record);
  assert.deepStrictEqual(
    record.filter((line) => !lines.includes(line)),
    [],
  );
  assert.deepStrictEqual(pinned, { ...pinned, ...JSON.parse(readFileSync(pinnedFile, 'utf8')) });
}
writeFileSync(surfaceFile, `${(await surfaceOf(root)).lines.join('\n')}\n`);
writeFileSync(pinnedFile, `${JSON.stringify(pinned, null, 2)}\n`);
