import { basename } from 'node:path';
import { importUserModule } from '../../files/user-module.js';
import { InputError } from '../../input/input-error.js';
import { defineModel, type Model } from './model.js';

/** The most memory that a worker may use while it runs a user's model. */
export const MODEL_MEGABYTES = 4096;

export async function loadModel(file: string): Promise<Model> {
  const exported = await importUserModule(file, basename(file));
  const model = exported.default ?? exported;
  if (typeof model === 'object' && 'run' in model) return defineModel({ ...model } as Model);
  throw new InputError('it exports no model; write "export default defineModel({ parameters, run })"', {
    file: basename(file),
  });
}
