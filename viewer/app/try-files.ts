import { modelSettings, modelTask } from '../../src/experiment/model-source.js';
import { WorkerPool } from '../shared/workers/worker-pool.js';
import type { Choice, PageModel } from './model.js';
import type { ModelSetup } from './worker.js';
import ModelWorker from './worker.js?worker&inline';

/** The timeout for a test run. A model reads its data first, so a longer run would only keep the reader waiting. */
const TRIAL_SECONDS = 3;

/** Workers for a model with the files of one choice. */
export function workersFor(
  { content: { file, code, data } }: PageModel,
  { files }: Pick<Choice, 'files'>,
): WorkerPool<ModelSetup> {
  return new WorkerPool({
    Worker: ModelWorker,
    setup: { file, code, data: new Map([[undefined, { ...data, ...files }]]) },
  });
}

/**
 * Tests a choice's files with one run, since only the model knows what it needs. Returns the error, or an empty text.
 */
export async function errorWith(model: PageModel, choice: Choice): Promise<string> {
  const workers = workersFor(model, choice);
  try {
    const task = modelTask(modelSettings(model.outline, { set: choice.setting })[0]);
    const [row] = await workers.run({ task, seed: 1, count: 1, timeout: TRIAL_SECONDS });
    return 'error' in row ? row.error : '';
  } catch {
    // The real runs will meet the same fault, and report it.
    return '';
  } finally {
    await workers.close();
  }
}
