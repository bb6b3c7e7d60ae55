import { basename, join } from 'node:path';
import type { Bundle } from '../code/bundle.js';
import type { Bundles } from '../code/inputs.js';
import { VERSION } from '../installation.js';
import type { Call } from './protocol.js';

/** How many parts two paths have in common, counted from their ends. */
function sharedEnd(a: string, b: string): number {
  const [these, those] = [a, b].map((path) => path.split(/[\\/]/).reverse());
  const differing = these.findIndex((part, nth) => part !== those[nth]);
  return differing < 0 ? these.length : differing;
}

/** A worker's own copy of each file that an experiment calls for, or why it cannot help. */
export function matchFiles({ version, files }: Call, own: readonly Bundle[]): Bundles | string {
  if (version !== VERSION)
    return `it has Sandtable ${VERSION}, and the experiment ${version}; install the same version on both`;
  const matched = new Map<string, Bundle>();
  for (const [hash, path, label = path] of files) {
    // Files with one text can have different data beside them, so the path has to tell them apart.
    const likeness = (one: Bundle): number => sharedEnd(join(one.folder, basename(one.path)), path);
    const [best, next] = own.filter((one) => one.hash === hash).sort((a, b) => likeness(b) - likeness(a));
    const hasTwin = files.some(([other, otherPath]) => other === hash && otherPath !== path);
    const taken = [...matched.values()].some((one) => one === best);
    if (best === undefined || (hasTwin && taken))
      return `it was not started with this very ${path}; copy that file there, and name it after "sandtable worker"`;
    if (next !== undefined && next.folder !== best.folder && likeness(next) === likeness(best))
      return `both its ${best.path} and its ${next.path} could be ${path}; give them the paths that the experiment uses`;
    matched.set(label, best);
  }
  return matched;
}
