import { resolve } from 'node:path';
import { sourceHash } from '../../files/source-hash.js';
import { InputError } from '../../input/input-error.js';
import type { SimulationLog } from '../../log/simulation-log.js';
import type { Catalogue } from '../local-executor.js';
import type { Setting } from '../plan.js';
import { ProcessLane } from '../workers/process-lane.js';
import { MODEL_MEGABYTES } from './load-model.js';

/** The name by which tasks ask for a user's model, and the module that runs one. */
export const USER_MODEL = [
  'model-file',
  { module: new URL('./trial.js', import.meta.url).href, megabytes: MODEL_MEGABYTES },
] as const;

/** A user's model file. Its code only ever runs in workers. */
export class ModelFile {
  readonly hash: string;

  constructor(readonly path: string) {
    this.hash = sourceHash(path);
  }

  get catalogue(): Catalogue {
    return {
      models: new Map([USER_MODEL]),
      files: new Map([[this.hash, resolve(this.path)]]),
    };
  }

  defaults(): Promise<Setting> {
    return this.once('./defaults-trial.js', {}, 0, 10);
  }

  record(setting: Setting, seed: number, timeout: number): Promise<SimulationLog> {
    return this.once('./recorded-trial.js', setting, seed, timeout);
  }

  private async once<Result>(trial: string, setting: Setting, seed: number, timeout: number): Promise<Result> {
    const lane = new ProcessLane(MODEL_MEGABYTES, () => {});
    const job = {
      module: new URL(trial, import.meta.url).href,
      setting,
      file: resolve(this.path),
      seed,
      count: 1,
      timeout,
    };
    const reply = await lane.run<Result>(job).finally(() => lane.close());
    if ('loadError' in reply) throw new InputError(reply.loadError);
    const row = 'halt' in reply ? { error: reply.halt } : reply.rows[0];
    if ('error' in row) throw new InputError(row.error, { file: this.path });
    return row.outcome;
  }
}
