import { dirname, join } from 'node:path';
import { InputError } from '../../input/input-error.js';
import { clip } from '../../input/show.js';
import type { ProcessLane } from '../workers/process-lane.js';
import type { Bundle, Identity } from './bundle.js';
import type { Reads } from './reads.js';
import { agreed, CHANGING, contentHash, listingOf, MISSING, PRESENT, pathOfKey, REWRITTEN, stampOf } from './reads.js';

/** One user's file as a checkpoint remembers it: its code, and the data that it read. */
export interface Input extends Identity {
  readonly reads: Reads;
  /** The hash of each data file that a model declares, by its name there. */
  readonly data?: Readonly<Record<string, string>> | undefined;
}

/** The users' code of an experiment, by the label that its tasks use. */
export type Bundles = ReadonlyMap<string, Bundle>;

/** What messages call a file that a bundle has read. */
function dataName({ path }: Bundle, key: string): string {
  const name = join(key.startsWith('./') ? '.' : dirname(path), key.slice(0, key.length - listingOf(key).length));
  return listingOf(key) ? `the list of files in ${name === '.' ? 'the working folder' : name}` : name;
}

function changedSource(stored: Identity, { path, sources }: Bundle): string {
  const names = [...Object.keys(sources), ...Object.keys(stored.sources)];
  const name = names.find((one) => sources[one] !== stored.sources[one]);
  if (name === undefined || !('.' in stored.sources)) return `${path}, or what it imports`;
  return name === '.' ? path : name.startsWith('the ') ? name : join(dirname(path), name);
}

function dataHashes({ data }: Bundle): Input['data'] {
  return data && Object.fromEntries(Object.entries(data).map(([name, { hash }]) => [name, hash]));
}

/** Everything outside the plan that an experiment's results depend on. It lets no second version of anything in. */
export class Inputs {
  /** Called when there is more to save, before any result that depends on it is saved. */
  onGrowth = (): void => {};
  /** A worker that has opened the files and made no run, for the first experiment on them to take over. */
  spare: ProcessLane | undefined;
  private readonly reads = new Map<string, Map<string, string>>();

  /** The files that have loaded. One that never has is in no result, and may still change. */
  private readonly used = new Set<string>();

  constructor(
    readonly bundles: Bundles,
    /** The runs are made on other machines, so this one need not have the data. */
    private readonly remote = false,
  ) {
    for (const label of bundles.keys()) this.reads.set(label, new Map());
  }

  /** Takes note of what a worker has read. Throws if that differs from what other runs were made with. */
  notice(label: string, reads: Reads): void {
    const [bundle, known] = [this.bundles.get(label) as Bundle, this.reads.get(label) as Map<string, string>];
    const fresh = Object.entries(reads).filter(([key, hash]) => known.get(key) !== hash || hash === CHANGING);
    const merged = fresh.map(([key, hash]): [string, string] => {
      const both = agreed(known.get(key) ?? hash, hash);
      if (both !== undefined && !(this.remote && !known.has(key) && this.differsHere(bundle, key, hash)))
        return [key, both];
      const cause = this.remote ? 'has changed, or is not the same on every machine' : 'has changed';
      throw new InputError(
        `${dataName(bundle, key)} ${cause} since the experiment began, and results of two versions are never mixed; put it back, or begin a new experiment`,
      );
    });
    const news = merged.filter(([key, hash]) => known.get(key) !== hash);
    for (const [key, hash] of news) known.set(key, hash);
    const first = !this.used.has(label);
    this.used.add(label);
    if (first || news.length > 0) this.onGrowth();
  }

  /** The inputs in which a change cannot be noticed. */
  warnings(): string[] {
    const names = [...this.bundles].flatMap(([label, bundle]) =>
      Object.entries(this.readsOf(label)).flatMap(([key, hash]) => (hash === REWRITTEN ? [dataName(bundle, key)] : [])),
    );
    if (names.length === 0) return [];
    return [
      `The model reads and then changes ${clip(names.join(', '), 200)}, so its runs may not all have had the same input.`,
    ];
  }

  /** Goes on from what a checkpoint has saved. Gives the name of an input that has changed since, if there is one. */
  resume(label: string, stored: Input): string | undefined {
    const [bundle, known] = [this.bundles.get(label) as Bundle, this.reads.get(label) as Map<string, string>];
    this.used.add(label);
    if (stored.hash !== bundle.hash) return `a source file (${changedSource(stored, bundle)})`;
    for (const [name, hash] of Object.entries(dataHashes(bundle) ?? {}))
      if (stored.data?.[name] !== hash) return `the data file ${name} than ${bundle.data?.[name].file}`;
    for (const [key, hash] of Object.entries(stored.reads)) {
      const both = agreed(hash, known.get(key) ?? hash);
      if (both === undefined || this.differsHere(bundle, key, both)) return dataName(bundle, key);
      known.set(key, both);
    }
    return undefined;
  }

  readsOf(label: string): Reads {
    return Object.fromEntries([...(this.reads.get(label) ?? [])].sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  saved(): Record<string, Input> {
    const inputs = [...this.bundles]
      .filter(([label]) => this.used.has(label))
      .map(([label, bundle]) => {
        const { hash, sources } = bundle;
        return [label, { hash, sources, reads: this.readsOf(label), data: dataHashes(bundle) }];
      });
    return Object.fromEntries(inputs);
  }

  private differsHere({ folder }: Bundle, key: string, hash: string): boolean {
    const here =
      hash === PRESENT && stampOf(pathOfKey(folder, key)) ? hash : contentHash(pathOfKey(folder, key), listingOf(key));
    return agreed(hash, here ?? PRESENT) === undefined && !(this.remote && here === MISSING);
  }
}
