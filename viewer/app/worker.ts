import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { modelTrial, recordedTrial } from '../../src/experiment/model-trials.js';
import { attempt, type DataReaders, type TrialContext } from '../../src/experiment/trial.js';
import { InputError } from '../../src/input/input-error.js';
import { INLINE_MAP, isAdded } from '../../src/input/source-map.js';
import { loadFailure, type UserModule, userModule } from '../../src/input/user-module.js';
import { LIBRARY } from '../../src/library.js';
import type { DataFiles } from '../../src/model/data/data-file.js';
import { compiled, host } from '../shared/workers/host.js';

export interface ModelSetup {
  readonly file: string;
  readonly code: string;
  /** The data files, by the JSON of what a task is `given`. */
  readonly data: ReadonlyMap<string | undefined, DataFiles>;
}

host(({ file, code, data }: ModelSetup) => {
  const mapAt = code.lastIndexOf(INLINE_MAP);
  const readers = new Map<DataFiles, DataReaders>();
  let map: TraceMap | undefined;
  let loading: Promise<UserModule> | undefined;

  /** Puts the user's own files and lines into an error's stack, in place of the bundle's. */
  function located(thrown: unknown): unknown {
    if (!(thrown instanceof Error)) return thrown;
    const bytes = (): Uint8Array =>
      Uint8Array.from(atob(code.slice(mapAt + INLINE_MAP.length)), (b) => b.charCodeAt(0));
    map ??= new TraceMap(new TextDecoder().decode(bytes()));
    const stack = String(thrown.stack).replace(/sandtable-bundle:(\d+):(\d+)/g, (_, line, column) => {
      const found = originalPositionFor(map as TraceMap, { line: Number(line) - 1, column: Number(column) - 1 });
      if (found.source === null || isAdded(found.source)) return 'node:bundle';
      return `/${decodeURIComponent(found.source)}:${found.line}:${found.column + 1}`;
    });
    Reflect.defineProperty(thrown, 'stack', { value: stack });
    return thrown;
  }

  async function load(): Promise<UserModule> {
    let exports: UserModule['exports'] = {};
    const deliver = (own: UserModule['exports']): void => {
      exports = own;
    };
    try {
      // The bundle begins on a line of its own, so that its columns are those of its source map.
      const program = compiled(`\n${code.slice(0, mapAt)}`, '__deliver, __library', 'sandtable-bundle');
      await program(deliver, (name: string, key: string) => LIBRARY[name][key]);
    } catch (thrown) {
      throw new InputError(loadFailure(located(thrown)), { file });
    }
    return userModule(file, exports);
  }

  return async ({ task, record }) => {
    const files = data.get(JSON.stringify(task.given)) as DataFiles;
    const context: TrialContext = {
      files: task.files ?? [],
      load: () => (loading ??= load()),
      async data(unit) {
        if (!READS_DATA) return [];
        const { openData } = await import('../../src/model/data/data-file.js');
        const own: DataReaders =
          readers.get(files) ?? Object.entries(files).map(([name, one]) => [name, openData(one, unit)]);
        readers.set(files, own);
        return own;
      },
      mark() {},
    };
    const run = await (record ? recordedTrial : modelTrial)(task.setting, context);
    return (seed) =>
      attempt<unknown>((...given) => {
        try {
          return run(...given);
        } catch (thrown) {
          throw located(thrown);
        }
      }, seed);
  };
});
