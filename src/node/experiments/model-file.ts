import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { startOn } from '../../calendar/start-date.js';
import { MODEL_LABEL, USER_MODEL } from '../../experiment/kind-names.js';
import type { ModelSource } from '../../experiment/model-source.js';
import type { Recorded } from '../../experiment/model-trials.js';
import { START_DATE } from '../../experiment/plan.js';
import { refuse } from '../../input/checks.js';
import type { Layout } from '../../log/simulation-log.js';
import type { ColumnUse } from '../../model/data/columns.js';
import type { DataFile, DataFiles } from '../../model/data/data-file.js';
import type { Outline } from '../../model/model.js';
import { checkName, type Setting } from '../../model/parameters.js';
import { type Bundle, bundle, shownPath } from '../code/bundle.js';
import { Inputs } from '../code/inputs.js';
import { NODE_LINKER } from '../code/node-linker.js';
import { isInPackage, nameFrom } from '../code/paths.js';
import { listingOf, MISSING, pathOfKey } from '../code/reads.js';
import { collectGarbage } from '../files/collect-garbage.js';
import { readPicture } from '../files/read-picture.js';
import { type Kind, kindNamed } from '../workers/kinds.js';
import { probeFile } from '../workers/probe.js';
import { ProcessLane } from '../workers/process-lane.js';
import { pathOf } from './perform.js';

const MANY_ROWS = 100_000;

/** The options that name a model and its data. */
export interface ModelOptions {
  /** The model's file. */
  model: string | URL;
  /** Files to use in place of the model's own, by the names in its `data`. */
  data?: Readonly<Record<string, string | URL>> | undefined;
  /** A date to use in place of the model's own `startDate`. */
  startDate?: string | undefined;
}

/** A path from the model's file. The folder as the user gave it reads better, unless a link makes it lead elsewhere. */
function beside(code: Bundle, path: string): string {
  const direct = realpathSync(dirname(code.path)) === code.folder && !path.includes('..');
  return isAbsolute(path) ? path : join(direct ? dirname(code.path) : code.folder, path);
}

/** Reads and checks a model's data files, so that a bad one is reported once, and before any run. */
async function readFiles(code: Bundle, { data }: Outline, swapped: ModelSource['swapped']): Promise<DataFiles> {
  const [{ readDataFile }, { checkStandIn }] = await Promise.all([
    import('../files/read-data.js'),
    import('../../model/data/data-file.js'),
  ]);
  const files: Record<string, DataFile> = {};
  for (const [name, { file: own, ...options }] of Object.entries(data)) {
    const path = Object.hasOwn(swapped, name) ? swapped[name] : beside(code, own);
    checkStandIn(name, own, path);
    files[name] = await readDataFile(path, options);
  }
  // Reading a table leaves three times its size as garbage.
  if (Object.values(files).some(({ content }) => typeof content !== 'string' && content.lines.length > MANY_ROWS))
    collectGarbage();
  return files;
}

/** A user's model file and its data, as they were when it was opened. Its code only ever runs in workers. */
export class ModelFile implements ModelSource {
  readonly inputs: Inputs;

  private constructor(
    private readonly code: Bundle,
    readonly outline: Outline,
    readonly swapped: ModelSource['swapped'],
    readonly startDate: string | undefined,
    remote: boolean,
  ) {
    this.inputs = new Inputs(new Map([[MODEL_LABEL, code]]), remote);
  }

  /** Its layout as a log has it, with the picture read in. */
  layout(): Layout | undefined {
    const { layout } = this.outline;
    return layout?.picture === undefined
      ? layout
      : { ...layout, picture: readPicture(beside(this.code, layout.picture)) };
  }

  static async open(
    model: ModelOptions['model'],
    { data = {}, startDate, queue }: Omit<ModelOptions, 'model'> & { queue?: string | undefined },
  ): Promise<ModelFile> {
    if (typeof data !== 'object' || data === null) refuse('data', 'an object with a path for each name', data);
    const code = await bundle(
      pathOf('model', "the path or URL of the model's file, which workers load", model),
      NODE_LINKER,
    );
    // This process makes no runs, so it can make the one that is repeated as a check.
    const worker = queue === undefined ? new ProcessLane(kindNamed(USER_MODEL) as Kind, () => {}) : undefined;
    const job = { kind: USER_MODEL, probe: 'outline', setting: {}, seed: 0, timeout: 10 };
    const [outline, reads] = await probeFile<Outline>(code, MODEL_LABEL, job, worker);
    if (startDate !== undefined) startOn('the start date', startDate, outline.unit);
    const swaps = Object.entries(data).map(([name, path]) => {
      checkName('data file', outline.data, name);
      return [name, pathOf(`data: ${name}`, 'the path or URL of a file', path || undefined)];
    });
    const swapped = Object.fromEntries(swaps);
    const files = Object.keys(outline.data).length > 0 ? { data: await readFiles(code, outline, swapped) } : {};
    const file = new ModelFile({ ...code, ...files }, outline, swapped, startDate, queue !== undefined);
    file.inputs.notice(MODEL_LABEL, reads);
    file.inputs.spare = worker;
    return file;
  }

  get path(): string {
    return this.code.path;
  }

  get name(): string {
    return this.outline.title || basename(this.path);
  }

  get data(): DataFiles {
    return this.code.data ?? {};
  }

  /** The paths of its code, its data and its picture. */
  get paths(): string[] {
    const { code, outline } = this;
    const own = code.files.filter((file) => !isInPackage(nameFrom(code.folder, file)));
    return [
      ...new Set([code.path, ...own.map((file) => shownPath(code.path, file))]),
      ...Object.values(this.data).map(({ file }) => file),
      ...(outline.layout?.picture === undefined ? [] : [beside(code, outline.layout.picture)]),
    ];
  }

  /** The files that its code has read for itself so far. */
  filesRead(): string[] {
    const reads = Object.entries(this.inputs.readsOf(MODEL_LABEL));
    return reads.flatMap(([key, hash]) => (listingOf(key) || hash === MISSING ? [] : pathOfKey(this.code.folder, key)));
  }

  /** The columns of each table that runs of these settings read. */
  async columnsRead(settings: readonly Setting[], timeout: number): Promise<Record<string, ColumnUse>> {
    return (await import('./columns-read.js')).columnsRead(this.code, settings, timeout);
  }

  async record(setting: Setting, seed: number, timeout: number): Promise<Recorded> {
    const [recorded, reads] = await probeFile<Recorded>(this.code, MODEL_LABEL, {
      kind: USER_MODEL,
      probe: 'log',
      setting: { ...setting, ...(this.startDate !== undefined && { [START_DATE]: this.startDate }) },
      seed,
      timeout,
    });
    this.inputs.notice(MODEL_LABEL, reads);
    return recorded;
  }
}
