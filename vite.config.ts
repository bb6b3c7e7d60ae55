import { defineConfig, type Plugin } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';

// A log names a strategy by its class.
const output = { keepNames: true };

/** We only ask encoding-japanese which encoding a file has, so its tables for converting stay out of the pages. */
const withoutConversionTables: Plugin = {
  name: 'without conversion tables',
  load: (id) =>
    /encoding-japanese.src.(encoding-convert|.*-table)\.js$/.test(id) ? 'module.exports = {};' : undefined,
};

/** Keeps the bundled strategies out of a page. */
const withoutStrategies: Plugin = {
  name: 'without strategies',
  enforce: 'pre',
  resolveId(source, importer) {
    return /strategies\/index\.js$/.test(source) ? this.resolve(source.replace('index', 'withheld'), importer) : null;
  },
};

// The mode names the page. Each is one file, because a browser will not load separate modules from file://.
// `data-app` is the app with the readers of data files, which a model without data need not carry.
// `bare-studio` is the studio without the bundled strategies.
export default defineConfig(({ mode }) => {
  const [page, folder = ''] = mode.split('-').reverse();
  const own = folder === 'bare' ? [withoutStrategies] : [];
  return {
    root: 'viewer',
    plugins: [withoutConversionTables, ...own, viteSingleFile()],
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
