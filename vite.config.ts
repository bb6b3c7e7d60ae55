import { defineConfig, type Plugin, type UserConfig } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { EMPTY_MODULE, UNUSED_PARTS } from './scripts/unused-parts.js';

// A log names a strategy by its class.
const output = { keepNames: true };

const withoutUnusedParts: Plugin = {
  name: 'without unused parts',
  load: (id) => (UNUSED_PARTS.test(id) ? EMPTY_MODULE : undefined),
};

/** Keeps the bundled strategies out of a page. */
const withoutStrategies: Plugin = {
  name: 'without strategies',
  enforce: 'pre',
  resolveId(source, importer) {
    return /strategies\/index\.js$/.test(source) ? this.resolve(source.replace('index', 'withheld'), importer) : null;
  },
};

const EMBED: UserConfig = {
  root: 'viewer',
  plugins: [withoutUnusedParts],
  logLevel: 'warn',
  build: {
    lib: { entry: 'embed/index.ts', formats: ['es'], fileName: 'index' },
    rolldownOptions: { output: { codeSplitting: false, minify: true } },
    outDir: '../dist/viewer',
    emptyOutDir: false,
    license: { fileName: 'embed.LICENSES.md' },
  },
};

// The mode names the page. Each is one file, because a browser will not load separate modules from file://.
// `data-app` is the app with the readers of data files, which a model without data need not carry.
// `bare-studio` is the studio without the bundled strategies.
// The mode `embed` is no page, but the module `sandtable/viewer`.
export default defineConfig(({ mode }): UserConfig => {
  if (mode === 'embed') return EMBED;
  const [page, folder = ''] = mode.split('-').reverse();
  const own = folder === 'bare' ? [withoutStrategies] : [];
  return {
    root: 'viewer',
    plugins: [withoutUnusedParts, ...own, viteSingleFile()],
    define: { READS_DATA: folder === 'data' },
    logLevel: 'warn',
    worker: { plugins: () => own, rolldownOptions: { output } },
    build: {
      rolldownOptions: { input: `viewer/${page}.html`, output },
      outDir: `../dist/viewer/${folder}`,
      emptyOutDir: false,
      modulePreload: false,
      license: { fileName: `${mode}.LICENSES.md` },
    },
  };
});
