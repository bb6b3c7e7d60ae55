import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Plan, type Task, taskKey } from '../../experiment/plan.js';
import type { Input, Inputs } from '../code/inputs.js';
import { readImport, readSource } from '../code/source.js';
import type { Manifest } from './manifest.js';

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"](\.\.?\/[^'"\n]*)['"]/g;

function importedFile(from: string, specifier: string): string | undefined {
  const path = resolve(dirname(from), specifier);
  const endings = ['', '.js', '.mjs', '.cjs', '.ts', '.mts', '.json', '/index.js', '/index.ts'];
  const candidates = [...endings.map((ending) => path + ending), path.replace(/js$/, 'ts')];
  return candidates.find((candidate) => {
    try {
      return statSync(candidate).isFile();
    } catch {
      return false;
    }
  });
}

/** How format 1 identified a user's code: by its text, with the imports that a pattern could find. */
function sourceHash(file: string): string {
  const hash = createHash('sha256');
  const files = new Set([resolve(file)]);
  for (const path of files) {
    const text = path === resolve(file) ? readSource(file) : readImport(path);
    hash.update(JSON.stringify(text.replaceAll('\r\n', '\n')));
    for (const [, specifier] of text.matchAll(RELATIVE_IMPORT)) {
      const imported = importedFile(path, specifier);
      if (imported !== undefined) files.add(imported);
    }
  }
  return hash.digest('hex');
}

function hashIfThere(file: string): string | undefined {
  return existsSync(file) ? sourceHash(file) : undefined;
}

/**
 * A manifest of format 1 in today's form. Its tasks named a file by a hash, which is worked out the old way once more:
 * a file that matches is the one in `wanted`.
 */
export function fromVersion1(old: Pick<Manifest, 'batchSize' | 'plan'>, wanted: Plan, inputs: Inputs): Manifest {
  const asked = new Map(wanted.tasks.map((task) => [taskKey(task), task]));
  const kept: Record<string, Input> = {};
  const tasks = old.plan.tasks.map(({ file, ...task }: Task & { file?: string }) => {
    const { files: [label] = [], unusable } = asked.get(taskKey(task)) ?? {};
    // Format 1 saved the failures of a file that did not compile. Under another setting, they are no longer anyone's.
    if (file !== undefined && unusable !== undefined && hashIfThere(String(task.setting.strategy)) === file)
      return { ...task, setting: { ...task.setting, dropped: true }, unusable };
    const bundle = label === undefined ? undefined : inputs.bundles.get(label);
    if (file === undefined || bundle === undefined) return task;
    const { hash, sources } = hashIfThere(bundle.path) === file ? bundle : { hash: file, sources: {} };
    kept[label] = { hash, sources, reads: {} };
    return { ...task, files: [label] };
  });
  const { batchSize, plan } = old;
  return { version: 2, sandtable: '0.1.0', batchSize, plan: { ...plan, tasks }, inputs: kept, numbered: tasks.length };
}
