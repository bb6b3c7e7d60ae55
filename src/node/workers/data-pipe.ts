// A run reads its data without waiting for a promise. So a worker asks for a column over a pipe, and blocks until it comes.
import { readSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { deserialize, serialize } from 'node:v8';
import type { TimeUnit } from '../../calendar/time-unit.js';
import { InputError } from '../../input/input-error.js';
import { messageOf } from '../../input/show.js';
import type { SharedWork } from '../../model/data/columns.js';
import type { DataFiles } from '../../model/data/data-file.js';
import type { RawTable } from '../../model/data/raw-table.js';

/** The pipe's descriptor in the worker's process. */
export const DATA_PIPE = 4;

interface Question {
  /** The model's name for the data file. */
  readonly name: string;
  readonly unit: TimeUnit | undefined;
  readonly work: SharedWork;
  readonly column: number | undefined;
}

type Answer = { readonly value: unknown } | { readonly error: string };

/** Data files as a worker gets them: its tables have no cells. */
export function withoutCells(files: DataFiles): DataFiles {
  return Object.fromEntries(
    Object.entries(files).map(([name, { content, ...file }]) => [
      name,
      {
        ...file,
        content:
          typeof content === 'string' ? content : { ...content, columns: [], lines: new Int32Array(content.lines) },
      },
    ]),
  );
}

function receive(length: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(length);
  for (let got = 0, more = 0; got < length; got += more) {
    more = readSync(DATA_PIPE, bytes, got, length - got, null);
    if (more === 0) throw new Error('the process that has the data has ended');
  }
  return bytes;
}

/** The worker's end. */
export function ask(question: Question): unknown {
  writeSync(DATA_PIPE, `${JSON.stringify(question)}\n`);
  const answer: Answer = deserialize(receive(receive(4).readUInt32LE()));
  if ('error' in answer) throw new InputError(answer.error);
  return answer.value;
}

/** The bytes of each answer that has been given about a table. Every worker asks the same, and a column is large. */
const answers = new WeakMap<RawTable, Map<string, Buffer>>();

async function answerTo(question: string, files: DataFiles): Promise<Buffer> {
  const { name, unit, work, column }: Question = JSON.parse(question);
  const { sharedWork } = await import('../../model/data/shared-work.js');
  const table = files[name].content as RawTable;
  const given = answers.get(table) ?? new Map<string, Buffer>();
  const bytes = given.get(question) ?? serialize({ value: sharedWork(table, unit, work, column) });
  answers.set(table, given.set(question, bytes));
  return bytes;
}

/** The other end. `files` gives the data of the worker's present job. */
export function answerOn(pipe: Duplex, files: () => DataFiles): void {
  // A worker that has gone is noticed by its lane.
  const lines = createInterface({ input: pipe.on('error', () => {}) }).on('error', () => {});
  lines.on('line', async (question) => {
    const bytes = await answerTo(question, files()).catch((error) => serialize({ error: messageOf(error) }));
    const length = Buffer.alloc(4);
    length.writeUInt32LE(bytes.length);
    pipe.write(length);
    pipe.write(bytes);
  });
}
