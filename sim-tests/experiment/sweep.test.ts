import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { tInterval, wilson } from '../../src/stats/intervals.js';
import { MAIN, repoFile, workspace } from '../support/cli.js';
import { terminal, terminalTest } from '../support/terminal.js';

const OUTPUTS = ['runs.csv', 'summary.csv', 'summary.json', 'report.html'];
const SWEEP = 'zombies sweep --k 1,4 --pp 1%..2% --runs 30 --seed 1';
const outputs = (space, dir) => OUTPUTS.map((name) => space.read(`${dir}/${name}`));
const recordsOf = (text) => {
  const [header, ...lines] = text
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  return lines.map((cells) => Object.fromEntries(header.map((name, nth) => [name, cells[nth]])));
};

test('output is the same for any number of workers, adds up, and replays', async () => {
  const space = workspace();
  const { settings } = await space.result(`${SWEEP} --workers 1 --out one`);
  expect((await space.result(`${SWEEP} --workers 3 --out three`)).settings).toEqual(settings);
  expect(outputs(space, 'three')).toEqual(outputs(space, 'one'));

  const runs = recordsOf(space.read('one/runs.csv'));
  expect(new Set(runs.map(({ seed }) => seed)).size).toBe(120);
  const last = runs.slice(90);
  const turns = last.map((run) => Number(run.turns));
  const plantWins = last.filter((run) => run.plantsWin === 'true').length;
  const mean = turns.reduce((a, b) => a + b) / 30;
  const sd = Math.sqrt(turns.reduce((total, value) => total + (value - mean) ** 2, 0) / 29);
  expect(settings[3]).toMatchObject({
    k: 4,
    pp: 0.02,
    runs: 30,
    plantWins,
    winRateInterval: wilson(plantWins, 30),
    meanTurns: mean,
  });
  expect(settings[3].meanTurnsInterval).toEqual(tInterval(mean, sd, 30).map((end) => expect.closeTo(end, 6)));
  expect((await space.result(last[17].replay.replace(/^sandtable | --view$/g, ''))).turns).toBe(turns[17]);
  expect((await space.result('zombies sweep --k 4 --runs 30 --seed 1')).settings).toEqual([settings[3]]);

  const report = space.read('one/report.html');
  expect(report).toContain('<svg');
  expect(report).not.toMatch(/src=|href=/);
  expect(report).toMatch(/default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-[^' ]+'"/);
});

test.each(['SIGINT', 'SIGKILL'])(
  'after %s the same command resumes, and ends as an unbroken run does',
  async (signal) => {
    const space = workspace();
    const command = 'zombies sweep --k 5..7 --runs 600 --out';
    const child = spawn(process.execPath, [MAIN, ...`${command} broken --workers 1`.split(' ')], { cwd: space.dir });
    const lines = () =>
      existsSync(space.path('broken/journal.jsonl')) ? space.read('broken/journal.jsonl').split('\n').length : 0;
    await expect.poll(lines, { timeout: 30_000, interval: 10 }).toBeGreaterThan(4);
    child.kill(signal);
    await once(child, 'exit');
    const saved = space.read('broken/journal.jsonl').replace(/[^\n]*$/, '');
    expect(lines()).toBeLessThan(60);
    appendFileSync(space.path('broken/journal.jsonl'), '{"batch":50,"rows":[{"outc');

    const { seed } = await space.result(`${command} broken`);
    await space.result(`${command} whole --seed ${seed}`);
    expect(outputs(space, 'broken')).toEqual(outputs(space, 'whole'));
    expect([space.read('broken/journal.jsonl').startsWith(saved), lines()]).toEqual([true, 61]);
  },
);

test('the stored checkpoint of format 1 resumes, and its saved runs are used as they are', async () => {
  const sample = (name) => repoFile(`sim-tests/samples/experiment-v1/${name}`);
  const journal = sample('journal.jsonl').replace(/"turns":\d+/, '"turns":4321');
  const space = workspace({ 'old/experiment.json': sample('experiment.json'), 'old/journal.jsonl': journal });
  expect((await space.result('zombies sweep --k 1,2 --runs 3 --out old')).settings.map(({ runs }) => runs)).toEqual([
    3, 3,
  ]);
  expect(recordsOf(space.read('old/runs.csv'))[0].turns).toBe('4321');
});

test('a folder with another experiment, with files of its own, or in use is refused and left as it is', async () => {
  const space = workspace({ 'mine/runs.csv': 'precious', [`busy/.lock-${process.ppid}-1-x`]: '' });
  await space.result(`${SWEEP} --out done`);
  const before = outputs(space, 'done');
  await space.refuses(
    `${SWEEP.replace('--runs 30', '--runs 29')} --out done`,
    /different experiment, with runs 30, not 29/,
  );
  await space.refuses(`${SWEEP} --out done --blocks 9`, /different experiment, with other settings/);
  await space.refuses(`${SWEEP} --out done --common-seeds`, /different experiment, with other seeds/);
  await space.refuses(`${SWEEP} --out mine`, /runs\.csv, which would be overwritten/);
  await space.refuses(`${SWEEP} --out busy`, /is using this folder/);
  expect([outputs(space, 'done'), readdirSync(space.path('mine'))]).toEqual([before, ['runs.csv']]);
});

test.each([
  ['--k 5..1', /range "5..1" is empty/],
  ['--k 1,,2', /empty value/],
  ['--pp 0.01..0.09', /needs a smaller step/],
  ['--pp 0.5%..2%', /needs a smaller step/],
  ['--k 1..3 --pp 1%,2% --paired k,pp', /k has 3, pp has 2/],
  ['--paired k,zz', /cannot pair "zz"/],
  ['--k 1..1000000000', /too many values/],
  ['--k 1..1000 --blocks 0..20', /21,000 settings, and the limit is 10,000/],
  ['--k 1..100 --runs 1000000', /limit is 10,000,000/],
  ['--blocks 40..50', /too many blocks/],
  ['--start 7Z', /room for 6/],
  ['--k 1 --k 2', /--k can be given only once/],
  ['--load a --load b', /--load can be given only once/],
  ['--k 1,000', /write a large number with no separator/],
  ['--workers 0', /--workers must be/],
  ['--out file/inside', /cannot write to it/],
])('zombies sweep %s is refused before any work', async (flags, message) => {
  const space = workspace({ file: '' });
  await space.refuses(`zombies sweep ${flags}${flags.includes('--out') ? '' : ' --out new'}`, message);
  expect(readdirSync(space.dir)).toEqual(['file']);
});

test('the studies have their settings, and the report answers their questions', async () => {
  const space = workspace();
  const { settings } = await space.result('zombies study --runs 3 --seed 1 --out all');
  const of = (study) => settings.filter((setting) => setting.study === study);
  expect([1, 2, 3, 4].map((study) => [of(study).length, of(study)[0].pz])).toEqual([
    [9, 0.1],
    [84, 0.01],
    [168, 0.01],
    [81, 0.1],
  ]);
  const report = space.read('all/report.html');
  const points = (some) => (100 * some.reduce((total, { winRate }) => total + winRate, 0)) / some.length;
  const effect = points(of(3).filter(({ size }) => size === '12x12')) - points(of(2));
  expect(report).toContain(`12x12 against 6x12 makes +${effect.toFixed(1)} points`);
  expect(report).toMatch(/(The best pair|No one pair)[\s\S]*Within noise of it[\s\S]*shooting twice as often makes \+/);
  expect(report.match(/<svg/g)).toHaveLength(5);
  expect((await space.result('zombies study 2 --runs 1 --pz 10%')).settings[0].pz).toBe(0.1);
});

test('a saved map can be swept, each game with its own luck, and an edit to it refuses the resume', async () => {
  const space = workspace();
  const { map } = await space.result('zombies map --size 3x8 --blocks 2 --seed 1 --save my.txt');
  const sweep = 'zombies sweep --load my.txt --k 9 --pz 20%,50% --runs 5 --seed 1 --out out';
  const [setting] = (await space.result(sweep)).settings;
  const runs = recordsOf(space.read('out/runs.csv'));
  expect([setting.size, setting.blocks, new Set(runs.map(({ turns }) => turns)).size > 5]).toEqual(['3x8', 2, true]);
  const again = await space.result(runs[3].replay.replace(/^sandtable | --view$/g, ''));
  expect([again.turns, again.map.join().replace(/[^#,]/g, '.')]).toEqual([
    +runs[3].turns,
    map.join().replace(/G/g, '.'),
  ]);
  space.write('my.txt', space.read('my.txt').replace('G.', 'GP'));
  await space.refuses(sweep, /another version of the file that it loads/);
});

test('a study calls a tie a tie, and gives wins as counts', async () => {
  const space = workspace();
  const { stdout } = await space.execute('zombies study 2 --runs 5 --seed 1 --out out');
  const { settings } = JSON.parse(space.read('out/summary.json'));
  const leaders = Array.from({ length: 21 }, (_, count) => {
    const group = settings.filter(({ blocks }) => blocks === count);
    return group.filter(({ plantWins }) => group.every((other) => other.plantWins <= plantWins));
  });
  const ties = leaders.filter(({ length }) => length > 1).length;
  const text = stdout.replace(/\s+/g, ' ');
  expect([ties > 3, stdout.match(/ a tie /g).length]).toEqual([true, ties]);
  // Of five games, only 5 wins against 0 or 1, or 4 against 0, are more than noise.
  const clear = leaders.filter(([best]) =>
    settings.every((one) => one === best || one.blocks !== best.blocks || best.plantWins - one.plantWins >= 4),
  );
  expect(text).toContain(`no pair is clearly best at ${21 - clear.length}.`);
  expect(text).not.toMatch(/leads/);
  expect(text).toContain(`${leaders[0][0].plantWins} of 5, `);
});

terminalTest()('a terminal gets a progress bar with the time left, and Ctrl-C says how to resume', async () => {
  const shell = await terminal(workspace().dir);
  shell.type('sandtable zombies study --out big --workers 1; echo "exit $?"');
  await shell.shows(/\d+% +[\d,]+ of 171,000 runs, about .* left/);
  shell.keys('C-c');
  await shell.shows(/The same command resumes\.\nexit 130/);
});
