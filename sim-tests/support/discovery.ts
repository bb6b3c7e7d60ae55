import { logText, PROCESSES, runProcess } from '../../bench/known-processes.js';
import { processOf } from '../../src/discovery/process.js';
import { readProcessLog } from '../../src/discovery/read-log.js';
import { dataFile } from './data.js';

export const known = (words) => Object.entries(PROCESSES).find(([name]) => name.includes(words))[1];

/** The log of a process, or of the known one with these words in its name, as rows of cells without a header. */
export const rowsOf = (process, cases, seed = 1) =>
  logText(runProcess(typeof process === 'string' ? known(process) : process, { seed, cases }).rows)
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','));

export const textOf = (rows, header = 'case,activity,resource,start,end') =>
  [header, ...rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join())].join('\n');

export const discovered = async (content, columns = {}, file = 'log.csv') =>
  processOf(readProcessLog((await dataFile(content, {}, file)).content, columns));
