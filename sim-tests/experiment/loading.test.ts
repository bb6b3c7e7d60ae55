import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';

/** It imports nothing but the library, so its one worker can load it again. */
const modelWith = (head: string, measure: string) =>
  workspace({
    'm.ts': `import { defineModel } from 'sandtable'; ${head}
export default defineModel({ run: (sim) => ({ y: ${measure} }) });`,
  });

test('a model prints once as it loads, and once in each run', () => {
  const { stderr } = modelWith("console.log('loading');", "console.log('running') ?? 1").run('run m.ts --runs 3');
  expect(stderr.match(/loading|running/g)).toEqual(['loading', 'running', 'running', 'running']);
});

test.each([
  ['let count = 0;', '++count'],
  ['globalThis.count ??= 0;', '++globalThis.count'],
  ['', 'Number(process.env.COUNT = String(Number(process.env.COUNT ?? 0) + 1))'],
])('state that outlasts a run is found, and the first run starts clean: %s %s', async (head, measure) => {
  const { settings, warnings } = await modelWith(head, measure).result('run m.ts --runs 3');
  expect([settings[0].measures.y.min, warnings]).toEqual([1, [expect.stringMatching(/another result/)]]);
});

test('a model that can be loaded only once in a process still runs', async () => {
  const space = modelWith("Object.defineProperty(Array.prototype, 'two', { get: () => 2 });", '[].two');
  expect(await space.result('run m.ts --runs 3')).toMatchObject({ settings: [{ failed: 0 }], warnings: [] });
});
