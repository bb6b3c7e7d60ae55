import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, repoFile, workspace } from './support/cli.js';
import { project } from './support/project.js';

const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

test('every snippet of the manual compiles and runs, and prints what its comments say', async () => {
  const snippets = PAGES.flatMap((page) =>
    [...repoFile(page).matchAll(/```ts\n(.*?)```/gs)].map(([, code], nth) => [
      `${page.replace(/\W/g, '-')}-${nth}`,
      code,
    ]),
  );
  const space = project(Object.fromEntries(snippets.map(([name, code]) => [`${name}.ts`, code])));
  expect(space.compile()).toBe('');
  expect(snippets.length).toBeGreaterThan(8);
  for (const [name, code] of snippets) {
    const { status, stdout, stderr } = space.node(`${name}.js`);
    expect([name, status, stderr]).toEqual([name, 0, '']);
    for (const [, said] of code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)) expect(stdout).toContain(said);
    if (code.includes('export default defineModel'))
      expect((await space.result(`run ${name}.ts --runs 2`)).settings[0].failed).toBe(0);
  }
});

test("the tutorial's commands print what it shows, and end in a page", async () => {
  const page = repoFile('docs/tutorial.md');
  const space = workspace({ 'calls.csv': repoFile('examples/calls.csv'), 'desk.ts': /```ts\n(.*?)```/s.exec(page)[1] });
  const steps = [...page.matchAll(/```sh\nsandtable (.*)\n```(?:\n\n```text\n([^`]*))?/g)];
  expect(steps).toHaveLength(5);
  for (const [, command, shown = ''] of steps) {
    const { status, stdout } = await space.execute(command.replaceAll("'", ''));
    expect(status).toBe(0);
    expect(stdout.split('\n')).toEqual(expect.arrayContaining(shown.split('\n')));
  }
  expect(space.read('desk.html')).toContain('id="payload"');
});

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  for (const [, target, anchor] of repoFile(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)) {
    const file = target ? join(dirname(page), target) : page;
    expect(existsSync(join(ROOT, file)), file).toBe(true);
    const headings = anchor ? repoFile(file).match(/^#+ .*/gm) : [];
    const anchors = headings.map((line) =>
      line
        .toLowerCase()
        .replace(/^#+ |[^\w ]/g, '')
        .replaceAll(' ', '-'),
    );
    if (anchor) expect(anchors).toContain(anchor);
  }
});
