import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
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

/** Imports `file?packed` as a text: the file in gzip and base 64. */
const packedFiles: Plugin = {
  name: 'packed files',
  enforce: 'pre',
  load: (id) =>
    id.endsWith('?packed')
      ? `export default '${gzipSync(readFileSync(id.replace('?packed', ''))).toString('base64')}';`
      : undefined,
};

// The mode names the page. Each is one file, because a browser will not load separate modules from file://.
// `data-app` is the app with the readers of data files, which a model without data need not carry.
export default defineConfig(({ mode }) => ({
  root: 'viewer',
  plugins: [withoutConversionTables, packedFiles, viteSingleFile()],
  define: { READS_DATA: mode === 'data-app' },
  logLevel: 'warn',
  worker: { rolldownOptions: { output } },
  build: {
    rolldownOptions: { input: `viewer/${mode.replace('data-', '')}.html`, output },
    outDir: mode === 'data-app' ? '../dist/viewer/data' : '../dist/viewer',
    emptyOutDir: false,
    modulePreload: false,
    license: { fileName: `${mode}.LICENSES.md` },
  },
}));
