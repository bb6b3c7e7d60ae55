import { expect, test } from 'vitest';
import { bundle } from '../../src/node/code/bundle.js';
import { NODE_LINKER } from '../../src/node/code/node-linker.js';
import { workspace } from '../support/cli.js';

const HELPER = 'export function* clean(): Generator {\n  yield 1;\n}\nexport function* sloppy() {\n  clean();\n}\n';
const HEAD = `import { clean } from './helper.js';
function* serve(): Generator { yield 1; }
const quick = () => serve();
class Machine { *run() { yield 1; } *mend() { yield 1; } *release() { yield 1; } }
const [machine, clerk] = [new Machine(), { *help() { yield 1; } }];
const press = new Machine();
export default { run(sim, lease) { sim.run(); function* customer(other) {
`;

async function verdict(line, head = HEAD) {
  const space = workspace({
    'm.ts': `${head}${line}\n} return [customer, quick, machine, clerk, press]; } };`,
    'helper.ts': HELPER,
  });
  return bundle(space.path('m.ts'), NODE_LINKER).then(
    () => 'accepted',
    ({ message }) => message.replace(`${space.dir}/`, ''),
  );
}

test.each([
  'serve();',
  'clean();',
  'quick();',
  'if (other) other.ready && serve();',
  'other ? serve() : null;',
  'press.run();',
  'other.mend();',
  'clerk?.help();',
  'const own = function* () { yield 1; }; own();',
  'new (class { *work() { yield 1; } *run() { this.run(); } })().work;',
  '[1, 2].forEach(serve);',
  '[1, 2].forEach(() => serve());',
  'return serve();',
  'for (const one of other) one.run();',
  'class Lathe extends Machine { *work() { super.mend(); } }',
  'function wrap() { return serve(); } wrap();',
  '[1, 2].map(() => serve());',
])('%s is refused with its line', async (line) => {
  expect(await verdict(line)).toMatch(/^m\.ts.*\b8\b.*none of (its|their) code runs/);
});

test.each([
  'yield* serve(); sim.spawn(serve()); const later = serve(); yield* later; return yield* quick();',
  'const serve = () => 1; serve();',
  'let step = serve; step = () => 1; step();',
  '((clean) => clean())(() => 1);',
  'lease.release();',
  'void serve();',
  'function* choose() { return serve(); } const next = yield* choose(); yield* next;',
  'class Lathe extends Machine { mend() { sim.spawn(super.mend()); } work() { this.mend(); } }',
  'class Save { *restore() { yield 1; } } other.restore(Save);',
  'Machine.prototype.run = other; press.run();',
  'class Lathe { @other *work() { yield 1; } } new Lathe().work();',
  'other.run();',
  'const plain = { mend() {} }; other.mend(plain);',
  'sim.arrivals(1, () => { return serve(); });',
])('%s is accepted', async (line) => {
  expect(await verdict(line)).toBe('accepted');
});

test("a method's name alone proves nothing if the object can be a package's", async () => {
  expect(await verdict('other.mend(fs);', `import * as fs from 'node:fs'; ${HEAD}`)).toBe('accepted');
});

test('the commands name the file and the line, in a helper too', () => {
  const model = `import { sloppy } from './helper.js';\nexport default { run(sim) { sim.spawn(sloppy); return sim.run(); } };`;
  const space = workspace({ 'm.ts': model, 'helper.ts': HELPER });
  for (const command of ['run m.ts', 'app m.ts --export m.html']) {
    const { status, stderr } = space.run(command);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/helper\.ts.*\b5\b.*write yield\* in front of it/)]);
  }
});
