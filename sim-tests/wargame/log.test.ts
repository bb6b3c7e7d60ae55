import { expect, test } from 'vitest';
import { formatLog } from '../../src/index.js';
import { readWarLog, replayWar, WarGame } from '../../src/wargame/index.js';
import { repoFile } from '../support/cli.js';
import { Edge, eventsOf } from '../support/war.js';

const game = WarGame.begin({ teamB: Edge, seed: 7 });
const text = formatLog(game.log);
const lines = text.trimEnd().split('\n');
const withLine = (number, line) => lines.with(number - 1, line).join('\n');

test('a log reads back as it was written, from Windows too', () => {
  expect(readWarLog(text)).toEqual(game.log);
  expect(readWarLog(`\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`)).toEqual(game.log);
});

test('the stored sample of format 1 opens, and its seed still gives its game', () => {
  const sample = readWarLog(repoFile('sim-tests/samples/war-v1.jsonl'));
  expect(replayWar(sample).result).toMatchObject({ winner: game.winner, time: game.time, teams: game.teams });
  expect(sample.events).toEqual(game.log.events);
});

test('recording changes nothing but the log', () => {
  const { log: _, ...result } = game;
  expect(WarGame.begin({ teamB: Edge, seed: 7, record: false })).toStrictEqual(result);
});

test('replay includes the events at exactly its time, and no later ones', () => {
  const kill = eventsOf(game, 'shot').find((shot) => shot.hit);
  const alive = (time) => replayWar(game.log, time).pieces.find(({ id }) => id === kill.target).alive;
  expect([alive(kill.t - 1e-9), alive(kill.t), replayWar(game.log, kill.t).result]).toEqual([true, false, null]);
});

test.each([
  ['', /empty/],
  ['hello', /line 1: this is not a Sandtable event log/],
  [text.slice(0, 60), /line 1: the log is cut off/],
  [text.slice(0, -20), new RegExp(`line ${lines.length}: the log is cut off`)],
  [lines.slice(0, 30).join('\n'), /line 30: the log is cut off after this line/],
  [text.replace('"version":1', '"version":2'), /format version 2.*newer Sandtable/],
  [text.replace('"wargame"', '"chess"'), /model "chess"/],
  [withLine(3, '{oops'), /line 3: this line is not JSON/],
  [withLine(3, '{"t":0,"type":"constructor"}'), /line 3: unknown type of event/],
  [withLine(3, '{"t":0,"type":"reloaded"}'), /line 3: the reloaded event has no "piece"/],
  [withLine(3, '{"t":0,"type":"reloaded","piece":"C-1"}'), /line 3: there is no piece "C-1"/],
  [withLine(3, '{"t":-1,"type":"reloaded","piece":"A-tank-1"}'), /line 3: time runs backwards/],
  [withLine(3, '{"t":0,"type":"arrive","piece":"A-tank-1","x":9,"y":9}'), /line 3: .*without having set off/],
  [lines.filter((line) => !line.includes('"hit":false')).join('\n'), /does not add up/],
  [`${text}${lines[1]}`, /goes on after its result/],
])('a damaged log is refused with its line (%#)', (damaged, message) => {
  expect(() => readWarLog(damaged)).toThrow(message);
});
