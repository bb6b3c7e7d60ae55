import { realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { AppContent, AppNews } from '../../experiment/app-content.js';
import { USER_MODEL } from '../../experiment/kind-names.js';
import type { Size } from '../../experiment/plan.js';
import { InputError } from '../../input/input-error.js';
import { Columns, type ColumnUse } from '../../model/data/columns.js';
import { withUsedColumns } from '../../model/data/kept-columns.js';
import type { RawTable } from '../../model/data/raw-table.js';
import type { Outline } from '../../model/model.js';
import { type Setting, storable } from '../../model/parameters.js';
import { bundle } from '../code/bundle.js';
import { pageLinker } from '../code/page-linker.js';
import { nameFrom } from '../code/paths.js';
import { stampOf } from '../code/reads.js';
import { settingsToWatch } from '../experiments/columns-read.js';
import { ModelFile } from '../experiments/model-file.js';
import { forkEarly } from '../workers/fork-host.js';
import { pageWith } from './page.js';
import type { Site } from './server.js';

/** What a broken model lacks may be a file that it never had, so it is also tried again this often. */
const RETRY_MS = 3000;
/** The worker for the next save is started this long after a build, when the page has had the cores for its runs. */
const REST_MS = 1500;

export interface BuiltApp {
  readonly content: AppContent;
  /** The files that it was made from. */
  readonly paths: readonly string[];
  /** The names of the installed packages in it. */
  readonly packages: readonly string[];
}

function mapped<From, To>(record: Readonly<Record<string, From>>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
}

/** The paths that a model declares, cut to their last part. Spaces keep the columns, on which the source map relies. */
function withoutFolders(code: string, { data, layout }: Outline): string {
  return [...Object.values(data).map(({ file }) => file), layout?.picture ?? []].flat().reduce((text, path) => {
    const [whole, short] = [JSON.stringify(path), JSON.stringify(basename(path))];
    return text.replaceAll(whole, () => short.padEnd(whole.length));
  }, code);
}

/** The columns that the page keeps of each table: those that the model is seen to read, and those that its `data` lists. */
async function columnsOf(model: ModelFile, timeout: number): Promise<Record<string, ColumnUse>> {
  const seen = await model.columnsRead(settingsToWatch(model.outline), timeout);
  const uses = Object.entries(seen).map(([name, { read, timed, ...rest }]) => {
    const listed = model.outline.data[name].columns ?? [];
    const table = new Columns(model.data[name].content as RawTable, undefined);
    for (const column of listed) table.find(column);
    return [name, { read: [...read, ...listed], timed: [...timed, ...listed], ...rest }];
  });
  return Object.fromEntries(uses);
}

/** Throws an InputError for a model that does not load, or that needs Node. */
export async function buildApp(path: string, size: Size): Promise<BuiltApp> {
  const model = await ModelFile.open(path, {});
  void model.inputs.spare?.close();
  const declared = Object.values(model.data).map(({ file }) => realpathSync(file));
  const { code, files: sources } = await bundle(path, pageLinker(dirname(realpathSync(path)), declared));
  const { parameters, scenarios, data } = model.outline;
  const stored = (setting: Setting): Setting => mapped(setting, storable);
  const outline = {
    ...model.outline,
    parameters: stored(parameters),
    scenarios: mapped(scenarios, stored),
    data: mapped(data, (source) => ({ ...source, file: basename(source.file) })),
    layout: model.layout(),
  };
  const numeric = Object.keys(parameters).filter((name) => typeof [parameters[name]].flat()[0] === 'number');
  const columns = await columnsOf(model, size.timeout);
  const files = Object.entries(model.data).map(([name, whole]) => {
    const { file, hash, content } = withUsedColumns(whole, columns[name]);
    const short = basename(file);
    return [name, { file: short, hash, content: typeof content === 'string' ? content : { ...content, file: short } }];
  });
  const names = sources.map((file) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(nameFrom('.', file))?.[1]);
  const packages = [...new Set(names)].filter((name) => name !== undefined);
  return {
    content: {
      file: basename(path),
      code: withoutFolders(code, model.outline),
      outline,
      numeric,
      data: Object.fromEntries(files),
      columns,
      size,
    },
    paths: model.paths,
    packages,
  };
}

/** A model's page, which asks every so often whether any of its files has been saved. */
export async function appSite(path: string, size: Size, tell: (notice: string) => void): Promise<Site> {
  const stampsOf = (paths: readonly string[]): Map<string, string | null> =>
    new Map(paths.map((file) => [file, stampOf(file)]));
  const build = (): Promise<BuiltApp> =>
    buildApp(path, size).finally(() => setTimeout(() => forkEarly(USER_MODEL, 2), REST_MS).unref());
  let stamps = stampsOf([path]);
  let built = await build();
  stamps = new Map([...stampsOf(built.paths), ...stamps]);
  let [version, tried] = [0, 0];
  let problem: string | undefined;
  let looking: Promise<void> | undefined;

  async function look(): Promise<void> {
    // Stamps are taken first, so that a save during the build is noticed next time.
    const now = stampsOf(built.paths);
    const saved = [...now].some(([file, stamp]) => stamps.get(file) !== stamp);
    if (!saved && !(problem !== undefined && performance.now() > tried + RETRY_MS)) return;
    try {
      built = await build();
      problem = undefined;
      version++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (error.message !== problem) tell(`error: ${error.message}`);
      problem = error.message;
    }
    stamps = new Map([...stampsOf(built.paths), ...now]);
    tried = performance.now();
  }

  async function news(known?: unknown): Promise<AppNews> {
    looking ??= look().finally(() => {
      looking = undefined;
    });
    await looking;
    return { version, problem, ...(known !== version && { content: built.content }) };
  }

  return { name: 'app', page: async (token) => pageWith('data/app', await news(), token), routes: { '/news': news } };
}
