// Writes each file of src/ as a module in build/, so that tests and benchmarks can reach what the package does not export.
// It checks no types and takes a fraction of a second. Nothing in build/ is shipped.
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

export default async function transpile() {
  const root = fileURLToPath(new URL('..', import.meta.url));
  rmSync(`${root}build`, { recursive: true, force: true });
  await build({ absWorkingDir: root, entryPoints: ['src/**/*.ts'], outdir: 'build', format: 'esm', target: 'node20' });
}
