import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { batchSizeFor } from '../../experiment/batches.js';
import type { Checkpoint, Draft, Ledger, Output } from '../../experiment/checkpoint.js';
import type { Experiment } from '../../experiment/experiment.js';
import { USER_MODEL } from '../../experiment/kind-names.js';
import { type Stored, type Task, taskKey } from '../../experiment/plan.js';
import { InputError } from '../../input/input-error.js';
import { clip, show } from '../../input/show.js';
import type { Inputs } from '../code/inputs.js';
import { chunksOf, isIntact } from '../files/chunk-file.js';
import { DraftFile } from '../files/draft-file.js';
import { fileError } from '../files/file-error.js';
import { writeAtomic } from '../files/write-atomic.js';
import { VERSION } from '../installation.js';
import { JournalFile } from './journal.js';
import { lock } from './lock.js';
import { FILES, FORMAT_VERSION, hasInputs, type Manifest, readManifest, writeManifest } from './manifest.js';
import { fromVersion1 } from './version-1.js';

/** The seed of the experiment in a folder, so that a command without a seed resumes it. */
export function seedIn(dir: string | undefined): number | undefined {
  return dir === undefined ? undefined : readManifest(join(dir, FILES.manifest))?.plan.seed;
}

/** The runs of an experiment that was begun when the default was lower, so that its own command adds none. */
export function olderRunsIn(dir: string | undefined): number | undefined {
  const stored = dir === undefined ? undefined : readManifest(join(dir, FILES.manifest));
  const isOlder = stored !== undefined && !(hasInputs(stored) && stored.version >= 3);
  return isOlder && !stored.plan.single && !stored.plan.adaptive ? stored.plan.runs : undefined;
}

type Wanted = Pick<Experiment<unknown>, 'plan' | 'omitted'>;

/** How the experiment in a folder differs from the one that is wanted, if that is more than by having less. */
function difference(
  stored: Manifest,
  { plan: wanted, omitted = otherSettings }: Wanted,
  inputs: Inputs,
): string | undefined {
  const figure = (['seed', 'timeout'] as const).find((name) => stored.plan[name] !== wanted[name]);
  if (figure) return `${figure} ${show(stored.plan[figure])}, not ${wanted[figure]}`;
  if (stored.plan.startDate !== wanted.startDate)
    return stored.plan.startDate ? `the start date ${show(stored.plan.startDate)}` : "the model's own start date";
  if (stored.plan.search !== wanted.search) return wanted.search ? 'no search' : 'a search for the best setting';
  if (stored.plan.common !== wanted.common) return stored.plan.common ? 'common seeds' : 'other seeds for each setting';
  if (!wanted.adaptive && !stored.plan.adaptive && wanted.runs < stored.plan.runs)
    return `runs ${stored.plan.runs}, not ${wanted.runs} (it can be given more, but not fewer)`;
  for (const [label, input] of Object.entries(stored.inputs)) {
    const changed = inputs.bundles.has(label) ? inputs.resume(label, input) : undefined;
    if (changed) return `another version of ${changed}`;
  }
  if (wanted.single && !stored.plan.single) return 'more runs';
  if (wanted.search) return undefined;
  const asked = new Map(wanted.tasks.map((task) => [taskKey(task), task]));
  const same = (a: object, b: object): boolean => isDeepStrictEqual(a, JSON.parse(JSON.stringify(b)));
  // A task that could not run has saved nothing, and may be mended or dropped.
  const ran = ({ unusable, files = [] }: Task): boolean =>
    unusable === undefined && files.every((label) => Object.hasOwn(stored.inputs, label));
  for (const task of stored.plan.tasks.filter(ran)) {
    const now = asked.get(taskKey(task));
    if (now === undefined) return omitted(task);
    if (now.unusable !== undefined) return `another version of a source file (${now.unusable})`;
    if (!same(task, now)) return task.given ? 'another version of the file that it loads' : 'other settings';
  }
  return undefined;
}

const otherSettings = ({ setting }: Task): string =>
  `other settings, such as ${clip(JSON.stringify(setting), 200)} (it can be given more, if all are named)`;

/** A single run took the seed as it is, so it is none of the runs of a larger experiment. */
function setAside(task: Task): Task {
  return { ...task, heat: -1, unusable: 'it was a single run' };
}

const BEFORE_POOLING =
  "This experiment was begun before tallies were pooled. If its model returns a tally or a resource's statistics, each figure here is a mean over runs, and a wait leaves out those still waiting. For figures that count everyone, give it more runs, or run it again in a new folder.";

/** A folder that belongs to one experiment, and to one attempt at it at a time. */
export class Folder implements Checkpoint {
  readonly warnings: string[] = [];
  isOld: boolean;
  private manifest: Manifest;
  /** Saved batches name their task by its place here, so the stored tasks keep theirs and new ones follow. */
  private readonly tasks: Task[];
  private readonly places: Map<string, number>;
  private readonly drafts: DraftFile[] = [];
  private readonly journal: JournalFile;

  private constructor(
    private readonly dir: string,
    wanted: Wanted,
    private readonly inputs: Inputs,
    private readonly release: () => void,
  ) {
    const { plan } = wanted;
    const found = readManifest(this.path('manifest'));
    const stored = found && (hasInputs(found) ? found : fromVersion1(found, plan, inputs));
    const refusal = stored ? this.objectionTo(stored, wanted, inputs) : this.occupant();
    if (refusal) throw new InputError(`${refusal}; use another folder`, { file: dir });
    const kept = stored?.plan.single && !plan.single ? stored.plan.tasks.map(setAside) : (stored?.plan.tasks ?? []);
    const tasks = new Map([...kept, ...plan.tasks].map((task) => [taskKey(task), task]));
    this.tasks = [...tasks.values()];
    this.places = new Map([...tasks.keys()].map((key, place) => [key, place]));
    this.manifest = {
      version: FORMAT_VERSION,
      sandtable: VERSION,
      batchSize: batchSizeFor(plan.runs, plan.leastBatch),
      inputs: {},
      ...(stored && stored.plan.runs !== plan.runs && { firstRuns: stored.plan.runs }),
      ...stored,
      plan: { ...plan, tasks: this.tasks },
    };
    if (this.manifest.sandtable !== VERSION) {
      const unchecked = this.manifest.numbered && inputs.bundles.size > 0 ? ', which kept no record of data files' : '';
      this.warnings.push(
        `This experiment was begun with Sandtable ${this.manifest.sandtable}${unchecked}, and this is ${VERSION}. Its saved runs lack any correction made since.`,
      );
    }
    this.isOld = this.manifest.version < 3 && this.tasks.some(({ model }) => model === USER_MODEL);
    if (this.isOld) this.warnings.push(BEFORE_POOLING);
    inputs.onGrowth = (): void => writeManifest(this.path('manifest'), { ...this.manifest, inputs: inputs.saved() });
    inputs.onGrowth();
    this.journal = new JournalFile(this.path('journal'), this.manifest, (one) => isIntact(this.path('chunks'), one));
  }

  /** Makes the folder or resumes it. Refuses one with another experiment, or with files that it would replace. */
  static async open(dir: string, wanted: Wanted, inputs: Inputs): Promise<Folder> {
    const release = await lock(dir);
    try {
      return new Folder(dir, wanted, inputs, release);
    } catch (error) {
      release();
      throw error;
    }
  }

  enrol(tasks: readonly Task[]): Ledger[] {
    const { places } = this;
    const fresh = tasks.filter((task) => !places.has(taskKey(task)));
    for (const task of fresh) places.set(taskKey(task), this.tasks.push(task) - 1);
    if (fresh.length > 0) this.inputs.onGrowth();
    return tasks.map((task) => this.journal.ledger(places.get(taskKey(task)) as number));
  }

  confirm(): void {
    if (!this.isOld) return;
    this.isOld = false;
    this.warnings.splice(this.warnings.indexOf(BEFORE_POOLING), 1);
    this.manifest = { ...this.manifest, version: FORMAT_VERSION };
    this.inputs.onGrowth();
  }

  supersede(): void {
    const taken = readdirSync(this.dir).filter((name) => name.startsWith('superseded-')).length;
    const kept = join(this.dir, `superseded-${taken + 1}`);
    const { plan, batchSize } = this.manifest;
    try {
      mkdirSync(kept);
      copyFileSync(this.path('manifest'), join(kept, FILES.manifest));
      // Without its journal, the folder has no runs, so a crash from here on mixes nothing.
      renameSync(this.path('journal'), join(kept, FILES.journal));
    } catch (error) {
      throw fileError(kept, 'write to', error);
    }
    this.inputs.onGrowth = (): void => {};
    writeManifest(this.path('manifest'), {
      version: FORMAT_VERSION,
      sandtable: VERSION,
      batchSize,
      plan,
      inputs: this.inputs.saved(),
    });
  }

  chunks(stored: Stored): Iterable<Uint8Array> {
    return chunksOf(this.path('chunks'), stored);
  }

  write(output: Output, content: string | Iterable<string>): void {
    if (!FILES[output].endsWith('.csv')) {
      writeAtomic(this.path(output), content);
      return;
    }
    const draft = this.draft(FILES[output]);
    for (const text of typeof content === 'string' ? [content] : content) draft.append(text);
    draft.publish();
  }

  draft(name: string): Draft {
    const draft = new DraftFile(join(this.dir, name));
    this.drafts.push(draft);
    return draft;
  }

  close(): void {
    for (const draft of this.drafts) draft.discard();
    this.inputs.onGrowth = (): void => {};
    this.journal.close();
    this.release();
  }

  private path(name: keyof typeof FILES): string {
    return join(this.dir, FILES[name]);
  }

  private objectionTo(stored: Manifest, wanted: Wanted, inputs: Inputs): string | undefined {
    const how = difference(stored, wanted, inputs);
    return how && `this folder holds a different experiment, with ${how}`;
  }

  private occupant(): string | undefined {
    const taken =
      Object.values(FILES).find((name) => existsSync(join(this.dir, name))) ??
      readdirSync(this.dir).find((name) => /^(table|series)-.*\.csv$/i.test(name));
    return taken && `it has a ${taken}, which would be overwritten`;
  }
}
