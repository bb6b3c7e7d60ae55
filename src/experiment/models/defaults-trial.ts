import type { Setting } from '../plan.js';
import type { Prepare } from '../workers/job.js';
import { loadModel } from './load-model.js';

export const prepare: Prepare<Setting> = async (_setting, { file }) => {
  const { parameters } = await loadModel(file as string);
  return () => ({ ...parameters });
};
