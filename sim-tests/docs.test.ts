import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { manualOf } from './release/manual.js';
import { ROOT, repoFile } from './support/cli.js';

const PAGES = [...Object.keys(manualOf(ROOT)), 'CHANGELOG.md', 'docs/design.md', 'docs/contributing.md'];
const SHIPPED = ['README.md', ...JSON.parse(repoFile('package.json')).files];

/** A heading that is repeated gets a number. */
function anchorsOf(text) {
  const seen = new Map();
  const headings = text.match(/^#+ .*|<a id=".*?"/gm).map((line) => {
    if (line.startsWith('<')) return line.slice(7, -1);
    const anchor = line
      .toLowerCase()
      .replace(/^#+ |[^\w -]/g, '')
      .replaceAll(' ', '-');
    const count = seen.get(anchor) ?? 0;
    seen.set(anchor, count + 1);
    return count > 0 ? `${anchor}-${count}` : anchor;
  });
  return new Set(headings);
}

test('every link of the manual leads to something in the installed package', () => {
  const anchors = new Map(PAGES.map((page) => [page, anchorsOf(repoFile(page))]));
  const dead = PAGES.flatMap((page) =>
    [
      ...repoFile(page)
        .replace(/```.*?```/gs, '')
        .matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g),
    ].flatMap(([link, target, anchor]) => {
      const file = target ? posix.join(posix.dirname(page), target) : page;
      const isThere = existsSync(join(ROOT, file)) && SHIPPED.includes(file.split('/')[0]);
      return isThere && (!anchor || anchors.get(file).has(anchor)) ? [] : [`${page}: ${link}`];
    }),
  );
  expect(dead).toEqual([]);
});

test('the table of contents lists every page', () => {
  const contents = repoFile('docs/README.md');
  const others = PAGES.filter((page) => /^docs\/(?!README)/.test(page));
  expect(others.filter((page) => !contents.includes(`(${page.slice('docs/'.length)})`))).toEqual([]);
});
