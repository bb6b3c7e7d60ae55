// Builds dist/. With --if-needed it first installs what is missing, and skips a build that is up to date.
// All output goes to stderr, because `npm pack --json` and `--json` results share stdout.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const SOURCES = ['src', 'viewer', 'scripts/build.js', 'vite.config.ts', 'tsconfig.json', 'package.json'];
/** Packages that every command or worker loads, and of which it uses a small part. */
const JOINED = /^(@noble|#csv|commander|flatqueue|jstat|seedrandom|simple-statistics|tinyqueue|valibot)/;
const STAMP = 'dist/.built-from';

/** @param {string} command */
function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** @param {string} path @returns {string[]} */
function filesIn(path) {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).sort();
  return names.flatMap((name) => filesIn(join(path, name)));
}

/** @returns {string} */
function fingerprint() {
  const hash = createHash('sha256');
  for (const file of SOURCES.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

/** @returns {boolean} */
function installed() {
  const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) => existsSync(join('node_modules', name)));
}

/** Writes the licences of the packages that bundles were made from. @param {string[]} inputs */
function writeLicences(inputs) {
  const folders = new Set(inputs.flatMap((file) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const licences = [...folders].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((one) => /^licen[cs]e/i.test(one));
    return `## ${name} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
  });
  writeFileSync('dist/LICENSES.md', `# Packages in joined/ and in inside.bundle.js\n\n${licences.join('\n')}`);
}

/** What runs inside a contestant's realm has to be one script, whose value is its `install`. */
async function bundleRealm() {
  const { build } = await import('esbuild');
  const { metafile } = await build({
    entryPoints: ['dist/node/realm/inside/main.js'],
    outfile: 'dist/node/realm/inside.bundle.js',
    bundle: true,
    metafile: true,
    format: 'iife',
    globalName: 'inside',
    banner: { js: "(() => { 'use strict';" },
    footer: { js: 'return inside.install; })();' },
    define: { 'import.meta.url': '"node:sandtable"' },
  });
  return Object.keys(metafile.inputs);
}

/**
 * See src/node/joined.ts. Each module keeps the URL of its own file, and all packages but the `JOINED` stay where they are installed.
 * @param {Record<string, string>} entryPoints those that share one copy of the library
 */
async function joinModules(entryPoints) {
  const { build } = await import('esbuild');
  const { metafile } = await build({
    metafile: true,
    banner: {
      js: "import { createRequire as __requireFrom } from 'node:module'; const require = __requireFrom(import.meta.url);",
    },
    entryPoints,
    outdir: 'dist/joined',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    plugins: [
      {
        name: 'in place',
        setup({ onResolve, onLoad }) {
          // At the prompt, the library must be the very one that an import gives.
          onResolve({ filter: /\/repl\.js$/ }, () => ({ path: '../cli/commands/repl.js', external: true }));
          onResolve({ filter: /^[^.]/ }, ({ path }) =>
            JOINED.test(path) ? undefined : { path, external: true, sideEffects: false },
          );
          onLoad({ filter: /\.js$/ }, ({ path }) => {
            const own = `new URL(${JSON.stringify(relative('dist/joined', path).replaceAll('\\', '/'))}, import.meta.url).href`;
            return { contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', own) };
          });
        },
      },
    ],
  });
  return Object.keys(metafile.inputs);
}

const ifNeeded = process.argv.includes('--if-needed');
if (ifNeeded && !installed())
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-dry-run --no-global');
const current = fingerprint();
if (!(ifNeeded && existsSync(STAMP) && readFileSync(STAMP, 'utf8') === current)) {
  rmSync('dist', { recursive: true, force: true });
  run('node node_modules/typescript/bin/tsc');
  const bundles = await Promise.all([
    bundleRealm(),
    joinModules({ start: './dist/cli/start.js' }),
    joinModules({ host: './dist/node/workers/host.js' }),
    joinModules({
      worker: './dist/node/workers/worker.js',
      load: './dist/node/code/load.js',
      index: './dist/index.js',
      wargame: './dist/wargame/index.js',
      zombies: './dist/zombies/index.js',
    }),
  ]);
  writeLicences(bundles.flat());
  for (const page of ['index', 'app', 'studio']) run(`node node_modules/vite/bin/vite.js build --mode ${page}`);
  chmodSync('dist/cli/main.js', 0o755);
  writeFileSync(STAMP, current);
}
