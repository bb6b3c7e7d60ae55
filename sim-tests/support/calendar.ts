import { modelTrial } from '../../src/experiment/model-trials.js';
import { attempt } from '../../src/experiment/trial.js';
import { openData } from '../../src/model/data/data-file.js';
import { dataFile } from './data.js';

export const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
export const WEEK = 7 * 1440;

export const instant = (text) => Date.parse(`${text.length > 10 ? text : `${text} 00:00`}Z`.replace(' ', 'T'));
export const stamp = (time) => new Date(time).toISOString().slice(0, 19).replace('T', ' ');
export const isWeekday = (time) => new Date(time).getUTCDay() % 6 !== 0;
export const inOfficeHours = (time) => time % DAY >= 9 * HOUR && time % DAY < 17 * HOUR;

/** A call in the middle of each minute from one date to another, while the line is open. */
export function everyMinute(from, to, isOpen = (_time) => true) {
  const times = [];
  for (let time = instant(from) + MINUTE / 2; time < instant(to); time += MINUTE) if (isOpen(time)) times.push(time);
  return times;
}

export const logOf = (times, ...more) => ['called', ...times.map(stamp), ...more].join('\n');

/** The rows of a model's runs, made as a worker makes them. A file is its text, or its text and its options. */
export async function rowsOf(model, files = {}, seeds = [1]) {
  const data = await Promise.all(
    Object.entries(files).map(async ([name, given]) => {
      const [text, options] = [given].flat();
      return [name, openData(await dataFile(text, options, `${name}.csv`), model.unit ?? 'minutes')];
    }),
  );
  const exports = { default: { unit: 'minutes', ...model } };
  const run = await modelTrial({}, { load: async () => ({ name: 'model.ts', exports }), data: async () => data });
  return seeds.map((seed) => attempt(run, seed));
}

/** What one run of a function of the simulation and the tables returns. Throws its error. */
export async function inModel(files, body, model = {}) {
  let returned = null;
  const run = (sim, _, tables) => {
    returned = body(tables, sim);
    return {};
  };
  const [{ error }] = await rowsOf({ ...model, run }, files);
  if (error) throw new Error(error);
  return returned;
}
