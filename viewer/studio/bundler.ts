import { build, initialize } from 'esbuild-wasm';
import { payload, unzipped } from '../shared/payload.js';

let ready: Promise<void> | undefined;

async function start(): Promise<void> {
  const wasmModule = await WebAssembly.compile(await unzipped(payload.compiler ?? '').arrayBuffer());
  await initialize({ wasmModule, worker: false });
}

/** The commands' own bundler, in its WebAssembly build. */
export const bundler: typeof build = async (options) => {
  ready ??= start();
  await ready;
  return build(options);
};
