import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MAIN, modelSource, workspace } from '../support/cli.js';

/** Runs a line in a plain POSIX shell, in which `sandtable` is the built command. */
const shell = (space, line) =>
  spawnSync('sh', ['-c', `sandtable() { "$NODE" "$MAIN" "$@"; }; ${line}`], {
    cwd: space.dir,
    encoding: 'utf8',
    env: { ...process.env, NODE: process.execPath, MAIN },
  });

test('a deadlock is named, with a seed, in the terminal, the report and the JSON', async () => {
  const space = workspace({
    'm.ts': modelSource(
      `const staff = ['nurse', '<doctor>'].map((name) => new Resource(sim, { name }));
sim.arrivals({ sample: () => 1 }, function* patient(number) {
  for (const one of p.crossed && number % 2 ? staff.toReversed() : staff) { yield* one.acquire(); yield* sim.holdFor(2); }
});
return { left: sim.run({ until: 20 }).ongoing };`,
      '{ crossed: false }',
    ),
  });
  const { stdout, stderr, status } = await space.execute(
    'run m.ts --set crossed=false,true --runs 3 --seed 1 --out out',
  );
  const { settings, warnings } = JSON.parse(space.read('out/summary.json'));
  expect([status, settings.map(({ deadlocked }) => deadlocked)]).toEqual([0, [0, 3]]);
  expect(warnings).toEqual([
    `3 of 3 runs with crossed true ended in a deadlock, so the figures may look better than they are. In the run with seed ${settings[1].firstSeed}, patient 1 holds <doctor> and waits for nurse; patient 2 holds nurse and waits for <doctor>.`,
  ]);
  expect(stderr).toContain(`warning: ${warnings[0]}`);
  expect(stdout).toMatch(/Deadlocked\n.* 0\n.* 3\n/);
  expect(space.read('out/report.html')).toMatch(/class="warning".*holds &#60;doctor&#62; and waits for nurse/);
});

test('a jam that a shift could end is reported once it has lasted for half of the run', async () => {
  const body = `const desk = new Resource(sim, { capacity: 2, name: 'desk' }); desk.setCapacity(1); sim.every(1, () => {});
sim.spawn(function* clerk() { yield* sim.holdFor(p.at); yield* desk.acquire(); yield* desk.acquire(); });
return sim.run({ until: 10 });`;
  const { settings, warnings } = await workspace({ 'm.ts': modelSource(body, '{ at: 0 }') }).result(
    'run m.ts --set at=4,6 --runs 1',
  );
  expect(settings.map(({ deadlocked }) => deadlocked)).toEqual([1, 0]);
  expect(warnings).toEqual([expect.stringMatching(/clerk holds desk and waits for desk, as for over half of the run/)]);
});

test('a jam that a timetable will end after the run is no deadlock', async () => {
  const body = `const capacity = new Timetable([[0, 1], [100, p.later]]);
const desk = new Resource(sim, { capacity, name: 'desk', overrun: 'interrupt' });
sim.spawn(function* clerk() { yield* desk.acquire(); yield* desk.acquire(); });
return sim.run({ until: 10 });`;
  const { settings } = await workspace({ 'm.ts': modelSource(body, '{ later: 0 }') }).result(
    'run m.ts --set later=0,1,2 --runs 1',
  );
  expect(settings.map(({ deadlocked }) => deadlocked)).toEqual([0, 1, 0]);
});

test('a request for more units than there are is named, with those whom it holds up', async () => {
  const body = `const crane = new Resource(sim, { capacity: 2, name: 'crane' });
sim.arrivals(1, function* lift(number) { yield* crane.use(1, { amount: number === 4 ? 3 : 1 }); });
return sim.run({ until: 1000 });`;
  expect((await workspace({ 'm.ts': modelSource(body) }).result('run m.ts --runs 1')).warnings).toEqual([
    expect.stringContaining('lift 4 waits for 3 of crane, which has at most 2 units, and holds up 996 other requests.'),
  ]);
});

test('a log that is not of the printed run says so', async () => {
  const { stderr } = await workspace({ 'm.ts': modelSource('return { x: Math.random() };') }).execute(
    'run m.ts --log l.jsonl',
  );
  expect(stderr).toMatch(/^warning: the run went otherwise when it was made again for the log/);
});

test('a figure of only some runs shows its count, and infinite values are named', async () => {
  const space = workspace({
    'm.ts': modelSource(
      'const n = sim.seed % 20; return { ratio: n < 13 ? Infinity : 1, rare: n < 2 ? n : null, odd: n > 0 || 5, all: n };',
    ),
  });
  const { stdout } = await space.execute('run m.ts --runs 20 --seed 1 --out out');
  expect(stdout).toMatch(
    /ratio +1 \(same in all 7 runs\) \[7 of 20 runs\]\nrare .*\[2 of 20 runs\]\nodd .*\nall +[\d. ±]+ 1 to 18\n/,
  );
  expect(JSON.parse(space.read('out/summary.json')).warnings).toEqual([
    expect.stringMatching(/^"ratio" was Infinity in 13 of 20 runs, first for seed \d+/),
    expect.stringMatching(/^"rare" has a value in only 2 of 20 runs/),
    expect.stringMatching(/^"odd" is a number in some runs and a boolean in others/),
  ]);
  expect(space.read('out/summary.csv')).toMatch(/,ratioCount,rareCount,replay\n.*,7,2,sandtable/);
});

test('two measures of one name are an error', async () => {
  const space = workspace({ 'm.ts': modelSource("return { 'a.b': 1, a: { b: 2 } };") });
  expect((await space.result('run m.ts --runs 1', 1)).settings[0].failures[0].error).toMatch(
    /two measures named "a\.b"/,
  );
});

test.each([
  ['state outside run', modelSource('return { x: ++count };', '{}', 'let count = 0;')],
  ['Math.random', modelSource('return { x: Math.random() };')],
])('%s is noticed', async (_, source) => {
  expect((await workspace({ 'm.ts': source }).result('run m.ts --runs 6 --workers 1')).warnings).toEqual([
    expect.stringMatching(/seed \d+ gave another result when it was repeated/),
  ]);
});

test('Math.random is noticed although the last runs fail', async () => {
  const source = modelSource('if (sim.seed % 100 > 80) throw new Error("no"); return { x: Math.random() };');
  const { settings, warnings } = await workspace({ 'm.ts': source }).result(
    'run m.ts --runs 4 --seed 1 --common-seeds',
    1,
  );
  expect(settings[0].failures.map(({ run }) => run)).toEqual([3, 4]);
  expect(warnings[0]).toMatch(/gave another result when it was repeated/);
});

test('texts are trimmed or quoted, and each replay command repeats its one run in a plain shell', async () => {
  const source = modelSource(
    'return { x: sim.random(p.city + (p.patience > 1e308)).next() };',
    "{ city: 'a', patience: 1 }",
  );
  const space = workspace({ 'my\t100%.ts': source });
  const list = ` fifo, shortest first ,"Paris, TX", 'it"s, ',"a\\tb\\u202e$HOME",,5" pipe`;
  const { stdout } = await space.execute([
    'run',
    'my\t100%.ts',
    '--set',
    `city=${list}`,
    '--set',
    'patience=Infinity',
    '--runs=2',
    '--out=out',
  ]);
  const { settings } = JSON.parse(space.read('out/summary.json'));
  const cities = ['fifo', 'shortest first', 'Paris, TX', 'it"s, ', 'a\tb\u202e$HOME', '', '5" pipe'];
  expect(settings.map(({ setting }) => setting)).toEqual(cities.map((city) => ({ city, patience: 'Infinity' })));
  expect(stdout).toMatch(/Replay commands work in this folder:\n {2}cd '.*sandtable test /);
  const commands = [...space.read('out/summary.csv').matchAll(/,"(sandtable .*)"$/gm)].map(([, text]) =>
    text.replaceAll('""', '"'),
  );
  for (const nth of [2, 3, 4]) {
    const [again] = JSON.parse(shell(space, commands[nth].replace('--view', '--json')).stdout).settings;
    expect(again).toMatchObject({ setting: settings[nth].setting, runs: 1 });
    expect([settings[nth].measures.x.min, settings[nth].measures.x.max]).toContain(again.measures.x.mean);
  }
  await space.refuses(['run', 'my\t100%.ts', '--set', 'city="Paris, TX'], /the quotes in .* are wrong/);
});

test('a list that is too long is refused before it is all expanded', async () => {
  await workspace().refuses(
    ['zombies', 'sweep', '--k', new Array(3000).fill('1..9999').join()],
    /--k: .* has too many values/,
  );
});

test('a closed pipe loses no log', () => {
  const space = workspace({ 'm.ts': modelSource('return { x: 1 };') });
  shell(space, 'sandtable run m.ts --log l.jsonl | true');
  expect(space.read('l.jsonl')).toMatch(/"type":"result"/);
});

test.runIf(existsSync('/dev/full'))('a full disk under stdout is one line of error, and loses no log', () => {
  const [space, full] = [workspace(), openSync('/dev/full', 'w')];
  const { status, stderr } = space.run('war play --log l.jsonl', { stdio: ['ignore', full, 'pipe'] });
  closeSync(full);
  expect([status, stderr]).toEqual([2, 'error: the standard output: cannot write to it: the disk is full\n']);
  expect(space.read('l.jsonl')).toMatch(/"type":"result"/);
});

test.each([
  ['run m.ts', 'process.send'],
  ['zombies sweep --runs 2', "!require('node:worker_threads').isMainThread"],
])('for %s, a worker that cannot start is reported as that, and no run is blamed', (command, inWorker) => {
  const space = workspace({
    'm.ts': modelSource('return {};'),
    'no.cjs': `if (${inWorker}) throw new Error('no room');`,
  });
  const env = { ...process.env, NODE_OPTIONS: '--require ./no.cjs' };
  expect(space.run(command, { env })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^error: a worker could not start: .*no room\n$/),
  });
});

test("a model's printing is cut off in an experiment, and whole in a single run", async () => {
  const space = workspace({
    'm.ts': modelSource("for (let n = 0; n < 2000; n++) console.log('line', n); return { x: 1 };"),
  });
  expect((await space.execute('run m.ts --runs 2')).stderr).toMatch(/further output is left out/);
  expect((await space.execute('run m.ts --runs 1')).stderr).toContain('line 1999');
});
