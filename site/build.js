// Builds the manual as a static site in site/dist. The pages keep the places that they have in the repository.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vitepress';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const PAGES = 'site/.pages';
const TRY = `${PAGES}/public/try`;

/** @param {string} line */
const sandtable = (line) => execFileSync(process.execPath, ['dist/cli/main.js', ...line.split(' ')], { stdio: 'pipe' });

/** @param {string} path @param {string} text */
function writePage(path, text) {
  mkdirSync(dirname(`${PAGES}/${path}`), { recursive: true });
  writeFileSync(`${PAGES}/${path}`, text);
}

/** Exports each model that the gallery names as a page, and adds a link to it. @param {string} gallery */
function withLivePages(gallery) {
  return gallery.replace(/^\[([\w-]+)\.ts\]\(.*$/gm, (line, name) => {
    sandtable(`app examples/${name}.ts --export ${TRY}/${name}.html`);
    return `${line} **<a href="../../try/${name}.html" target="_blank">Run it in your browser.</a>**`;
  });
}

rmSync(PAGES, { recursive: true, force: true });
mkdirSync(TRY, { recursive: true });
cpSync('docs', `${PAGES}/docs`, { recursive: true });
cpSync('examples', `${PAGES}/public/examples`, { recursive: true, filter: (path) => !path.endsWith('.ts') });
for (const name of readdirSync('examples').filter((one) => one.endsWith('.ts')))
  writePage(
    `examples/${name.replace('.ts', '.md')}`,
    `# ${name}\n\n\`\`\`ts\n${readFileSync(`examples/${name}`, 'utf8')}\`\`\`\n`,
  );

const manual = readdirSync('docs', { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.md'));
for (const path of ['README.md', 'CHANGELOG.md', ...manual.map((name) => `docs/${name}`)]) {
  const text = readFileSync(path, 'utf8');
  const linked = (/gallery.README/.test(path) ? withLivePages(text) : text)
    .replace(/\[([^\]]+)\]\(([./]*examples\/[\w-]+\.(?!ts)\w+)\)/g, '<a href="$2" download>$1</a>')
    .replace(/(\]\([./]*examples\/[\w-]+)\.ts\)/g, '$1.md)')
    .replace(/(\]\([\w./]*)README\.md/g, '$1index.md');
  rmSync(`${PAGES}/${path}`, { force: true });
  writePage(path.replace('README', 'index'), linked);
}

sandtable(`war studio --export ${TRY}/studio.html`);
for (const game of ['war', 'zombies']) {
  sandtable(`${game} play --seed 7 --log ${PAGES}/${game}.jsonl`);
  sandtable(`view ${PAGES}/${game}.jsonl --export ${TRY}/${game}.html`);
}
await build('site');
