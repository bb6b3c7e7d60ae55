// Checks the pinned results with whichever Node runs it. It needs no test runner, so any version will do.
import assert from 'node:assert';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { pinnedResults } from './pinned.js';

const pinned = JSON.parse(readFileSync(new URL('pinned.json', import.meta.url), 'utf8'));
const results = await pinnedResults(fileURLToPath(new URL('../..', import.meta.url)));
assert.deepStrictEqual(results, { ...results, ...pinned });
console.log(`${Object.keys(pinned).length} pinned results hold on Node ${process.version}`);
