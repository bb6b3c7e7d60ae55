import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { defineConfig } from 'vitepress';

/** The sidebar is the manual's own table of contents. */
const sidebar = readFileSync(new URL('../../docs/README.md', import.meta.url), 'utf8')
  .split(/^## /m)
  .slice(1)
  .map((section, nth) => ({
    text: section.slice(0, section.indexOf('\n')),
    collapsed: nth > 0,
    items: [...section.matchAll(/^- \[(.*)\]\((.*)\.md\)/gm)].map(([, text, path]) => ({
      text,
      link: posix.join('/docs', path.replace('README', '')),
    })),
  }));

/** Headings get the anchors that they have on GitHub, so that one link works in both places. @param {string} heading */
const slugify = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

export default defineConfig({
  title: 'Sandtable',
  description: 'Discrete-event simulation in TypeScript',
  base: process.env.SITE_BASE ?? '/',
  srcDir: '.pages',
  outDir: 'dist',
  markdown: { anchor: { slugify } },
  themeConfig: {
    search: { provider: 'local' },
    outline: [2, 3],
    sidebar,
    nav: [
      { text: 'Manual', link: '/docs/' },
      { text: 'Gallery', link: '/docs/gallery/' },
      { text: 'Studio', link: '/try/studio.html', target: '_blank' },
      { text: 'War game', link: '/try/war.html', target: '_blank' },
      { text: 'Zombies', link: '/try/zombies.html', target: '_blank' },
    ],
  },
});
