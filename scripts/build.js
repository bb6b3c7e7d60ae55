// Builds dist/. With --if-needed it first installs what is missing, and skips a build that is up to date.
// All output goes to stderr, because `npm pack --json` and `--json` results share stdout.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { writeLibraryNames } from './library-names.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const SOURCES = ['src', 'viewer', 'scripts', 'vite.config.ts', 'tsconfig.json', 'package.json'];
const ENTRY_POINTS = [
  'index',
  'wargame/index',
  'zombies/index',
  'node/index',
  'cli/main',
  'node/workers/host',
  'node/workers/worker',
  'node/code/load',
];
/** The packages that a worker needs. It uses a small part of each, and an entry's worker may read nothing outside dist/. */
const INLINED =
  /^(@dagrejs|@noble|@jridgewell|#csv|acorn|eslint-scope|esrecurse|estraverse|d3-color|@exodus|chardet|flatqueue|jstat|object-inspect|seedrandom|simple-statistics|tinyqueue|valibot)/;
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
  writeFileSync('dist/LICENSES.md', `# Packages that are bundled into this folder\n\n${licences.join('\n')}`);
}

/**
 * esbuild renames a class that mentions itself, or whose name is taken, and users would see that name when they print one.
 * Its own remedy, `keepNames`, slows every closure down. A `static name` makes V8 construct that class four times as slowly,
 * so it is given only where the name is taken.
 * @param {import('esbuild').Metafile} metafile
 */
function restoreClassNames({ outputs }) {
  for (const file of Object.keys(outputs)) {
    const renamed = /var ([A-Za-z]+)(?:\d+ = class\b| = class _)[^{]*\{/g;
    let code = readFileSync(file, 'utf8');
    for (const [, name] of code.matchAll(/var ([A-Za-z]+) = class _\1\b/g))
      code = code.replace(new RegExp(`(?<![\\w$])_${name}\\b`, 'g'), name);
    writeFileSync(file, code.replace(renamed, '$& static name = "$1";'));
  }
}

/**
 * esbuild has each entry point import every chunk that it can reach, in case loading one has an effect. None of ours has,
 * and Node takes time over each import.
 * @param {import('esbuild').Metafile} metafile
 */
function dropBareImports({ outputs }) {
  for (const file of Object.keys(outputs))
    writeFileSync(file, readFileSync(file, 'utf8').replace(/^import "[./]+\/(chunks\/)?chunk-\w+\.js";\n/gm, ''));
}

/** What runs inside an entry's realm has to be one script, whose value is its `install`. */
async function bundleRealm() {
  const { build } = await import('esbuild');
  const { metafile } = await build({
    entryPoints: ['src/node/code/inside-realm.ts'],
    outfile: 'dist/realm.js',
    bundle: true,
    metafile: true,
    format: 'iife',
    globalName: 'inside',
    banner: { js: "(() => { 'use strict';" },
    footer: { js: 'return inside.install; })();' },
    define: { 'import.meta.url': '"node:sandtable"' },
  });
  restoreClassNames(metafile);
  return Object.keys(metafile.inputs);
}

/**
 * The library, the command and the workers, which share their code through chunks: a process has one copy of each module.
 * Loading hundreds of modules one by one would be most of a small experiment's time.
 */
async function bundleLibrary() {
  const { build } = await import('esbuild');
  const { metafile } = await build({
    entryPoints: ENTRY_POINTS.map((name) => `src/${name}.ts`),
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    metafile: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    plugins: [
      {
        name: 'installed packages',
        setup({ onResolve }) {
          onResolve({ filter: /^[^.]/ }, ({ path, kind }) =>
            kind === 'entry-point' || INLINED.test(path) ? undefined : { path, external: true, sideEffects: false },
          );
        },
      },
    ],
  });
  restoreClassNames(metafile);
  dropBareImports(metafile);
  await writeLibraryNames(metafile);
  return Object.keys(metafile.inputs);
}

const ifNeeded = process.argv.includes('--if-needed');
if (ifNeeded && !installed())
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-dry-run --no-global');
const current = fingerprint();
if (!(ifNeeded && existsSync(STAMP) && readFileSync(STAMP, 'utf8') === current)) {
  rmSync('dist', { recursive: true, force: true });
  run('node node_modules/typescript/bin/tsc --emitDeclarationOnly');
  writeLicences((await Promise.all([bundleRealm(), bundleLibrary()])).flat());
  for (const page of ['index', 'app', 'data-app', 'studio', 'bare-studio', 'embed'])
    run(`node node_modules/vite/bin/vite.js build --mode ${page}`);
  writeFileSync('dist/viewer/esbuild.wasm.gz', gzipSync(readFileSync('node_modules/esbuild-wasm/esbuild.wasm')));
  writeFileSync('dist/viewer/index.d.ts', readFileSync('viewer/embed/api.ts', 'utf8').replaceAll('../../src/', '../'));
  chmodSync('dist/cli/main.js', 0o755);
  writeFileSync(STAMP, current);
}
