import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Batches, batchSizeFor } from '../../experiment/batches.js';
import type { Checkpoint, Draft, Journal, Output } from '../../experiment/checkpoint.js';
import type { Plan, Task } from '../../experiment/plan.js';
import { taskKey } from '../../experiment/plan.js';
import { InputError } from '../../input/input-error.js';
import { clip, show } from '../../input/show.js';
import type { Inputs } from '../code/inputs.js';
import { DraftFile } from '../files/draft-file.js';
import { writeAtomic } from '../files/write-atomic.js';
import { VERSION } from '../version.js';
import { JournalFile } from './journal.js';
import { lock } from './lock.js';
import type { Manifest } from './manifest.js';
import { FILES, readManifest, writeManifest } from './manifest.js';
import { fromVersion1 } from './version-1.js';

/** The seed of the experiment in a folder, so that a command without a seed resumes it. */
export function seedIn(dir: string | undefined): number | undefined {
  return dir === undefined ? undefined : readManifest(join(dir, FILES.manifest))?.plan.seed;
}

/** How the experiment in a folder differs from the one that is wanted, if it does. */
function difference(stored: Manifest, wanted: Plan, inputs: Inputs): string | undefined {
  const figure = (['runs', 'seed', 'timeout'] as const).find((name) => stored.plan[name] !== wanted[name]);
  if (figure) return `${figure} ${show(stored.plan[figure])}, not ${wanted[figure]}`;
  for (const [label, input] of Object.entries(stored.inputs)) {
    const changed = inputs.bundles.has(label) ? inputs.resume(label, input) : undefined;
    if (changed) return `another version of ${changed}`;
  }
  const { tasks, ...rules } = stored.plan;
  const asked = new Map(wanted.tasks.map((task) => [taskKey(task), task]));
  const same = (a: object, b: object): boolean => isDeepStrictEqual(a, JSON.parse(JSON.stringify(b)));
  if (!same(rules, { ...wanted, tasks: undefined })) return 'other settings';
  // A contest's entries do not affect one another, so more can join it.
  if (!wanted.contest && tasks.map(taskKey).join() !== wanted.tasks.map(taskKey).join()) {
    const other = tasks.find((task) => !asked.has(taskKey(task)));
    return `other settings${other ? `, such as ${clip(JSON.stringify(other.setting), 200)}` : ''}`;
  }
  // A task that could not run has saved nothing, and may be mended or dropped.
  const ran = ({ unusable, files = [] }: Task): boolean =>
    unusable === undefined && files.every((label) => Object.hasOwn(stored.inputs, label));
  for (const task of tasks.filter(ran)) {
    const now = asked.get(taskKey(task));
    if (now === undefined) return absence(task, wanted);
    if (now.unusable !== undefined) return `another version of a source file (${now.unusable})`;
    if (!same(task, now)) return task.given ? 'another version of the file that it loads' : 'other settings';
  }
  return undefined;
}

function absence({ setting }: Task, { tasks }: Plan): string {
  const values = new Set(tasks.flatMap((task) => Object.values(task.setting)));
  const [name, value] = Object.entries(setting).find(([, one]) => !values.has(one)) ?? ['settings'];
  if (value === undefined || String(value).includes('\n')) return `other ${name === 'settings' ? name : `${name}s`}`;
  return `the entry ${show(value)}, which this command leaves out (a late entry joins if all are named)`;
}

/** A folder that belongs to one experiment, and to one attempt at it at a time. */
export class Folder implements Checkpoint {
  readonly batchSize: number;
  readonly warnings: string[] = [];
  private readonly manifest: Manifest;
  private readonly places: readonly number[];
  private readonly drafts: DraftFile[] = [];
  private journal: JournalFile | undefined;

  private constructor(
    private readonly dir: string,
    plan: Plan,
    private readonly inputs: Inputs,
    private readonly release: () => void,
  ) {
    const found = readManifest(this.path('manifest'));
    const stored = found && ('inputs' in found ? found : fromVersion1(found, plan, inputs));
    const refusal = stored ? this.objectionTo(stored, plan, inputs) : this.occupant();
    if (refusal) throw new InputError(`${refusal}; use another folder`, { file: dir });
    // Saved batches name their task by its place, so the stored tasks keep theirs and new ones follow.
    const tasks = new Map([...(stored?.plan.tasks ?? []), ...plan.tasks].map((task) => [taskKey(task), task]));
    const places = new Map([...tasks.keys()].map((key, place) => [key, place]));
    this.places = plan.tasks.map((task) => places.get(taskKey(task)) as number);
    const merged = { ...plan, tasks: [...tasks.values()] };
    this.manifest = { sandtable: VERSION, batchSize: batchSizeFor(plan), inputs: {}, ...stored, plan: merged };
    this.batchSize = this.manifest.batchSize;
    if (this.manifest.sandtable !== VERSION) {
      const unchecked = this.manifest.numbered && inputs.bundles.size > 0 ? ', which kept no record of data files' : '';
      this.warnings.push(
        `This experiment was begun with Sandtable ${this.manifest.sandtable}${unchecked}, and this is ${VERSION}. Its saved runs lack any correction made since.`,
      );
    }
    inputs.onGrowth = (): void => writeManifest(this.path('manifest'), { ...this.manifest, inputs: inputs.saved() });
    inputs.onGrowth();
  }

  /** Makes the folder or resumes it. Refuses one with another experiment, or with files that it would replace. */
  static async open(dir: string, plan: Plan, inputs: Inputs): Promise<Folder> {
    const release = await lock(dir);
    try {
      return new Folder(dir, plan, inputs, release);
    } catch (error) {
      release();
      throw error;
    }
  }

  openJournal(batches: Batches): Journal {
    this.journal = new JournalFile(this.path('journal'), batches, this.places, this.manifest.numbered);
    return this.journal;
  }

  write(output: Output, content: string | Iterable<string>): void {
    writeAtomic(this.path(output), content);
  }

  draft(name: string): Draft {
    const draft = new DraftFile(join(this.dir, name));
    this.drafts.push(draft);
    return draft;
  }

  close(): void {
    for (const draft of this.drafts) draft.discard();
    this.inputs.onGrowth = (): void => {};
    this.journal?.close();
    this.release();
  }

  private path(name: keyof typeof FILES): string {
    return join(this.dir, FILES[name]);
  }

  private objectionTo(stored: Manifest, plan: Plan, inputs: Inputs): string | undefined {
    const how = difference(stored, plan, inputs);
    return how && `this folder holds a different experiment, with ${how}`;
  }

  private occupant(): string | undefined {
    const taken =
      Object.values(FILES).find((name) => existsSync(join(this.dir, name))) ??
      readdirSync(this.dir).find((name) => /^(table|series)-.*\.csv$/i.test(name));
    return taken && `it has a ${taken}, which would be overwritten`;
  }
}
