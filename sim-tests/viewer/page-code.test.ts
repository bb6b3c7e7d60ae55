import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { differenceText, meanText, runText } from '../../src/experiment/report/figures.js';
import { bundle } from '../../src/node/code/bundle.js';
import { pageLinker } from '../../src/node/code/page-linker.js';
import { buildApp } from '../../src/node/viewer/app.js';
import { viewerPage } from '../../src/node/viewer/page.js';
import { workspace } from '../support/cli.js';

describe('a model for a page', () => {
  const bundled = (code, files = {}) => {
    const space = workspace({ 'model.ts': `// first\n${code}`, ...files });
    return bundle(space.path('model.ts'), pageLinker(space.dir, []));
  };

  test.each([
    ["import { readFileSync } from 'node:fs'; readFileSync('x');", '"node:fs"'],
    ["await import('path');", '"path"'],
    ["require('os');", '"os"'],
    ['export const n = Number(process.env.N);', 'process'],
    ["Buffer.from('x');", 'Buffer'],
    ['export const here = import.meta.url;', 'import.meta'],
    ['export const here = __dirname;', '__dirname'],
    ["import { defineModel, readData as read } from 'sandtable/experiment'; defineModel(read);", 'readData'],
  ])('is refused, with the line and what to do, for %s', async (code, what) => {
    const message = await bundled(code).catch((error) => error.message);
    expect(message).toMatch(/model.ts, line 2, column \d+: /);
    expect(message).toContain(`${what} needs Node, and a page has none. Name files in the model's "data"`);
  });

  test('is refused at the line of a helper or a package that needs Node', async () => {
    const helper = { 'lib/helper.js': '\n\nexport const n = process.argv;' };
    await expect(bundled("export * from './lib/helper.js';", helper)).rejects.toThrow(/lib.helper.js, line 3/);
    const installed = { 'node_modules/disk/index.js': "exports.n = require('fs');" };
    await expect(bundled("export * from 'disk';", installed)).rejects.toThrow(/disk.index.js, line 1.*"fs" needs Node/);
  });

  test.each([
    'export const stop = (process) => process.interrupt();',
    "export const n = typeof process === 'undefined' ? 1 : process.env.N;",
    "import type { Stats } from 'node:fs'; export let stats: Stats; // process.env, __dirname",
    "export { defineModel } from 'sandtable/experiment';",
  ])('is let through with %s', async (code) => {
    expect((await bundled(code)).code).toContain('__deliver(');
  });

  test('holds no comment, outside path or undeclared outside JSON, and the command lists its files', async () => {
    const model = (
      data,
    ) => `/*! private note */ import { rate } from '../other-client/rates.json'; import { two } from '../other-client';
export default { data: ${data}, run: () => ({ /* private aside */ x: rate * two }) };`;
    const space = workspace({
      'other-client/rates.json': '{ "rate": 1, "margin": 2 }',
      'other-client/index.ts': 'export const two = 2; // private remark',
      'ours/bare.ts': model('{}'),
      'ours/declared.ts': model("{ rates: '../other-client/rates.json' }"),
    });
    await space.refuses('app ours/bare.ts --export page.html', /would hold all of rates.json/);
    const { content } = await buildApp(space.path('ours/declared.ts'), { runs: 1, seed: 1, timeout: 1 });
    const map = Buffer.from(content.code.split('base64,').at(-1), 'base64').toString();
    expect(JSON.stringify(content) + map).not.toMatch(/private|other.client/);
    expect(space.run('app ours/declared.ts --export page.html').stderr.trim().split('\n').slice(1)).toEqual([
      '  ours/declared.ts',
      '  other-client/index.ts',
      '  other-client/rates.json',
    ]);
  });

  test('names no folder of its maker', async () => {
    const space = workspace({ 'd.json': '1' });
    space.write('m.ts', "// __dirname\nexport default { data: { d: './d.json' }, run: () => ({}) };");
    const { content } = await buildApp(space.path('m.ts'), { runs: 1, seed: 1, timeout: 1 });
    const all = JSON.stringify(content) + atob(content.code.split('base64,').at(-1));
    expect(all.includes(basename(space.dir).slice(-6))).toBe(false);
  });
});

test.each([
  [12345, [12345, 12345], '12345'],
  [0.99996123456, [0.9999704, 0.999977], '0.9999612'],
  [10001.256, [10001.9, 10002.7], '10001.26'],
  [0.79354321, [0.8, 0.82], '0.7935'],
  [-1496123.4, [-9e5, -6e5], '-1496123'],
  [0, [1, 2], '0'],
])("a run's value of %s is shown as finely as its mean", (value, interval, text) => {
  expect(runText(value, { interval })).toBe(text);
});

test('a whole mean keeps all its digits, and a huge one shows only those that it has', () => {
  expect(meanText(1234567, [1234567, 1234567])).toBe('1234567 (same every time)');
  expect(meanText(2.84, [1.41, 5.72])).toBe('2.8 (1.4 to 5.7)');
  expect(differenceText(-2.16, [-2.43, -1.89], false)).toBe('−2.16 ± 0.27');
  expect(differenceText(-1, [-5, 0.5], false)).toBe('−1.0 (−5.0 to +0.5)');
  expect(meanText(5.226e21, [4.06e21, 6.392e21])).toBe('5.2e+21 ± 1.2e+21');
});

test('a plain replay carries no editor, and no workers', () => {
  const page = viewerPage({});
  expect([page.includes('cm-content'), page.includes('new Worker')]).toEqual([false, false]);
  expect(page.length).toBeLessThan(950_000);
});
