import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { manualOf, programsIn } from './release/manual.js';
import { ROOT, repoFile, workspace } from './support/cli.js';
import { project } from './support/project.js';

const wordsOf = (command) => command.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));

test('every program of the manual compiles and runs, and prints what its comments say', async () => {
  const snippets = Object.entries(manualOf(ROOT)).flatMap(([page, text]) =>
    programsIn(text).map((code, nth) => [`${page.replace(/\W/g, '-')}-${nth}`, code]),
  );
  const space = project(Object.fromEntries(snippets.map(([name, code]) => [`${name}.ts`, code])));
  expect(space.compile()).toBe('');
  expect(snippets.length).toBeGreaterThan(40);
  for (const [name, code] of snippets) {
    const { status, stdout, stderr } = space.node(`${name}.js`);
    expect.soft([name, status, stderr]).toEqual([name, 0, '']);
    for (const [, said] of code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)) expect.soft(stdout, name).toContain(said);
    if (code.includes('export default defineModel'))
      expect((await space.result(`run ${name}.ts --runs 2`)).settings[0].failed).toBe(0);
  }
});

const WITH_OUTPUT = [
  ...readdirSync(join(ROOT, 'docs/lessons')).map((name) => `lessons/${name}`),
  ...['rota', 'sensitivity', 'resample', 'validate', 'forecast'].map((name) => `guides/${name}.md`),
];

test.each(WITH_OUTPUT)('the commands of %s print what it shows', async (name) => {
  const page = repoFile(`docs/${name}`);
  const saved = [...page.matchAll(/Save this as `(.*?)`:\n\n```\w+\n(.*?)```/gs)].map((match) => match.slice(1));
  const space = workspace({ 'calls.csv': repoFile('examples/calls.csv'), ...Object.fromEntries(saved) });
  symlinkSync(join(ROOT, 'examples'), space.path('examples'), 'junction');
  const steps = [...page.matchAll(/```sh\nsandtable (.*)\n```(?:\n\n```text\n([^`]*))?/g)];
  expect(steps.length).toBeGreaterThan(name.startsWith('lessons') ? 1 : 0);
  for (const [, command, shown = ''] of steps) {
    const { status, stdout } = await space.execute(wordsOf(command.replace('--view', '--log run.jsonl')));
    expect(status).toBe(0);
    expect(stdout.split('\n')).toEqual(expect.arrayContaining(shown.split('\n')));
  }
});

test("the gallery has every example, and each answer has its command's figures", async () => {
  const entries = [...repoFile('docs/gallery/README.md').matchAll(/```sh\nsandtable (.*)\n```\n\n(.*)/g)];
  const models = readdirSync(join(ROOT, 'examples')).filter((name) => name.endsWith('.ts'));
  expect(entries.map(([, command]) => /[\w-]+\.ts/.exec(command)[0]).sort()).toEqual(models.sort());
  const space = workspace();
  symlinkSync(join(ROOT, 'examples'), space.path('examples'), 'junction');
  for (const [, command, answer] of entries) {
    const { stdout } = await space.execute([...wordsOf(command), '--workers', '2']);
    for (const figure of answer.match(/[\d.]+(% \(.*?\)| ± [\d.]*\d)/g)) expect.soft(stdout, command).toContain(figure);
  }
});
