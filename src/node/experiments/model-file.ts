import { basename } from 'node:path';
import type { ModelSource } from '../../experiment/model-experiment.js';
import type { Recorded } from '../../experiment/model-trials.js';
import { MODEL_LABEL, USER_MODEL } from '../../experiment/model-trials.js';
import { InputError } from '../../input/input-error.js';
import type { Setting } from '../../model/parameters.js';
import type { Bundle } from '../code/bundle.js';
import { bundle } from '../code/bundle.js';
import { Inputs } from '../code/inputs.js';
import { NODE_LINKER } from '../code/node-linker.js';
import { listingOf } from '../code/reads.js';
import type { Job } from '../workers/job.js';
import { probe } from '../workers/probe.js';

/** A user's model file, as it was when it was opened. Its code only ever runs in workers. */
export class ModelFile implements ModelSource {
  /** Each parameter's default. */
  defaults: Setting = {};
  readonly inputs: Inputs;

  private constructor(
    private readonly code: Bundle,
    remote: boolean,
  ) {
    this.inputs = new Inputs(new Map([[MODEL_LABEL, code]]), remote);
  }

  /** `remote` means that its runs will be made on other machines. */
  static async open(path: string, remote: boolean): Promise<ModelFile> {
    const file = new ModelFile(await bundle(path, NODE_LINKER), remote);
    file.defaults = await file.once({ probe: 'defaults', setting: {}, seed: 0, timeout: 10 });
    return file;
  }

  get path(): string {
    return this.code.path;
  }

  get name(): string {
    return basename(this.path);
  }

  record(setting: Setting, seed: number, timeout: number): Promise<Recorded> {
    return this.once({ probe: 'log', setting, seed, timeout });
  }

  private async once<Result>(job: Omit<Job, 'kind' | 'files' | 'count'>): Promise<Result> {
    const reply = await probe<Result>({ ...job, kind: USER_MODEL, files: [{ ...this.code, label: MODEL_LABEL }] });
    if ('loadError' in reply) throw new InputError(reply.loadError);
    if ('halt' in reply) throw new InputError(reply.halt, { file: this.path });
    // Between this and the runs, the experiment's own folder can appear in a listing.
    const files = Object.entries(reply.reads[0]).filter(([key]) => !listingOf(key));
    this.inputs.notice(MODEL_LABEL, Object.fromEntries(files));
    const [row] = reply.rows;
    if ('error' in row) throw new InputError(row.error, { file: this.path });
    return row.outcome;
  }
}
