import { Console } from 'node:console';
import { type Kinds, kindsIn } from '../zombies/kinds.js';

/** Runs a user's file of kinds in this process. What it prints goes to stderr, so that --json stays JSON. */
export async function loadKinds(path: string | undefined): Promise<Kinds | undefined> {
  if (path === undefined) return undefined;
  const [{ bundle }, { loadBundle }, { NODE_LINKER }] = await Promise.all([
    import('../node/code/bundle.js'),
    import('../node/code/load.js'),
    import('../node/code/node-linker.js'),
  ]);
  const { code, folder } = await bundle(path, NODE_LINKER);
  globalThis.console = new Console(process.stderr);
  return kindsIn(await loadBundle(code, folder, path));
}
