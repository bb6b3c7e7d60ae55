import { basename, resolve } from 'node:path';
import type { ModelSource } from '../../experiment/model-experiment.js';
import { USER_MODEL } from '../../experiment/model-trials.js';
import { InputError } from '../../input/input-error.js';
import type { SimulationLog } from '../../log/simulation-log.js';
import type { Setting } from '../../model/parameters.js';
import { sourceHash } from '../code/source-hash.js';
import type { Job } from '../workers/job.js';
import type { UserFiles } from '../workers/local-executor.js';
import { probe } from '../workers/probe.js';

/** A user's model file. Its code only ever runs in workers. */
export class ModelFile implements ModelSource {
  private constructor(
    readonly path: string,
    readonly hash: string,
    /** Each parameter's default. */
    readonly defaults: Setting,
  ) {}

  static async open(path: string): Promise<ModelFile> {
    return new ModelFile(
      path,
      sourceHash(path),
      await once(path, { probe: 'defaults', setting: {}, seed: 0, timeout: 10 }),
    );
  }

  get name(): string {
    return basename(this.path);
  }

  get files(): UserFiles {
    return new Map([[this.hash, resolve(this.path)]]);
  }

  record(setting: Setting, seed: number, timeout: number): Promise<SimulationLog> {
    return once(this.path, { probe: 'log', setting, seed, timeout });
  }
}

async function once<Result>(path: string, job: Omit<Job, 'kind' | 'file' | 'count'>): Promise<Result> {
  const reply = await probe<Result>({ ...job, kind: USER_MODEL, file: resolve(path) });
  if ('loadError' in reply) throw new InputError(reply.loadError);
  const row = 'halt' in reply ? { error: reply.halt } : reply.rows[0];
  if ('error' in row) throw new InputError(row.error, { file: path });
  return row.outcome;
}
