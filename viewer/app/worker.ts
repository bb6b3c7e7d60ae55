import { modelTrial, recordedTrial } from '../../src/experiment/model-trials.js';
import { attempt, type DataReaders, type TrialContext } from '../../src/experiment/trial.js';
import type { UserModule } from '../../src/input/user-module.js';
import type { Archive } from '../../src/log/chunk.js';
import type { DataFiles } from '../../src/model/data/data-file.js';
import { host } from '../shared/workers/host.js';
import { runBundle } from '../shared/workers/run-bundle.js';
import type { Carried } from './run-store.js';

export interface ModelSetup {
  readonly file: string;
  readonly code: string;
  /** The sets of data files, keyed by the JSON of a task's `given`. */
  readonly data: ReadonlyMap<string | undefined, DataFiles>;
}

host(({ file, code, data }: ModelSetup) => {
  const readers = new Map<DataFiles, DataReaders>();
  let chunks: Uint8Array[] = [];
  const archive: Archive = (chunk) => {
    chunks.push(chunk);
    return () => chunk;
  };
  let loading: Promise<UserModule> | undefined;

  return async ({ task, record }) => {
    const files = data.get(JSON.stringify(task.given)) as DataFiles;
    const context: TrialContext = {
      files: task.files ?? [],
      load: () => (loading ??= runBundle(file, code)),
      async data(unit) {
        if (!READS_DATA) return [];
        const { openData } = await import('../../src/model/data/data-file.js');
        const own: DataReaders =
          readers.get(files) ?? Object.entries(files).map(([name, one]) => [name, openData(one, unit)]);
        readers.set(files, own);
        return own;
      },
      spool: { archive, keeps: !record, discard: () => chunks.splice(0) },
      mark() {},
    };
    const run = await (record ? recordedTrial : modelTrial)(task.setting, context);
    return (seed) => {
      chunks = [];
      const row = attempt<unknown>(run, seed);
      const stored: Carried = { file: '', from: 0, to: 0, check: 0, chunks };
      return 'outcome' in row && !record && chunks.length > 0 ? { ...row, stored } : row;
    };
  };
});
