import { tokenizer } from 'acorn';
import { build, version } from 'esbuild';
import { version as studioVersion } from 'esbuild-wasm';
import { expect, test } from 'vitest';
import { Simulation } from '../../src/index.js';
import { bundle } from '../../src/node/code/bundle.js';
import { realmLinker } from '../../src/node/code/realm-linker.js';
import { lineOfDecide } from '../../src/wargame/contest/entry.js';
import { starter } from '../../src/wargame/starter.js';
import { compile as compileFor } from '../../viewer/studio/compile.js';
import { workspace } from '../support/cli.js';

// The browser tests run the WebAssembly build. It is the same program as this one, which is faster.
const compile = (code, typed = true) => compileFor(code, { typed, globals: [], bundler: build });
test('the studio has the same esbuild as the commands', () => expect(studioVersion).toBe(version));

test.each([
  ['const a = (;', /syntax error/],
  ['let a: number; let a;', /already been declared/],
  ['String(piece: Piece);', /syntax error/],
  ['import type { A B } from "sandtable";', /syntax error/],
  ['new Map<string number>();', /syntax error/],
  ['export const a = /(/;', /syntax error/],
  ["import { mvoe } from 'sandtable/wargame'; mvoe();", /no export "mvoe"; it has .*move/],
  ["import './helper.js';", /holds one file/],
  ['const k = 1; export const never = () => k++;', /"k" because it is a constant/],
  ['{ let a; } a = 1;', /a is not defined/],
  ['export function unused() { fire(1); }', /fire is not defined; import it/],
])('marks the line of %s', async (code, message) => {
  const { problems } = await compile(`type T = {\n  a: 1;\n};\n${code}\n`);
  expect(problems).toEqual([expect.objectContaining({ line: 4, message: expect.stringMatching(message) })]);
});

test('takes types only in TypeScript, and doubts no name that is declared', async () => {
  const code =
    'namespace N { export function f({ a, b: [c] }: any, ...d) { try { x: for (const e of d) continue x; } catch (g) { a(c, g, f); } } }';
  expect((await compile(code)).problems).toEqual([]);
  expect((await compile(code, false)).code).toBeNull();
});

test('has every kind of loop tell its line on each turn, and keeps what it does', async () => {
  const source = `export let n = 0;
outer: for (let i = 0; i < 2; i++)
  for (const j of [1, 2]) if (j > 1) continue outer; else n++;
while (n++ < 3);
do n++; while (n < 6)
for (const key in { a: 1 }) { n *= 10 }`;
  const seen = [];
  const program = new Function('__deliver', '__fuel', '__loop', (await compile(source)).code);
  program(
    ({ n }) => seen.push(n),
    0,
    (line) => seen.push(line) * 0,
  );
  expect(seen).toEqual([2, 3, 3, 2, 3, 3, 4, 5, 5, 6, 60]);
});

test('the studio and the arena accept the same of 300 slips of one token', async () => {
  const source = `${starter(true)}\nconst seen = new Map<string, number>()\nenum Way { Up }\nlet last = <T,>(list: T[]) => list.at(-1) as T\n`;
  const tokens = [...tokenizer(source, { ecmaVersion: 'latest' })];
  const [random, space] = [new Simulation({ seed: 1 }).random('slips'), workspace()];
  const any = () => tokens[Math.floor(random.next() * tokens.length)];
  const verdicts = [];
  for (let nth = 0; nth < 300; nth++) {
    const [{ start, end }, other] = [any(), any()];
    const put = ['', source.slice(other.start, other.end), `${source.slice(start, end)} `.repeat(2)][nth % 3];
    const slipped = source.slice(0, start) + put + source.slice(end);
    space.write('team.ts', slipped);
    const inArena = await bundle(space.path('team.ts'), realmLinker(space.dir)).then(
      () => true,
      () => false,
    );
    expect((await compile(slipped)).code !== null, slipped).toBe(inArena);
    verdicts.push(inArena);
  }
  expect(verdicts.filter(Boolean).length).toBeGreaterThan(20);
  expect(verdicts.filter((one) => !one).length).toBeGreaterThan(100);
});

test.each(['decied', 'Decide', 'deside', 'dcide'])('%s is blamed for a missing decide', (name) =>
  expect(lineOfDecide(`import 'a';\nexport default class {\n  index() {}\n  ${name}(piece) {}\n}`)).toBe(4),
);
