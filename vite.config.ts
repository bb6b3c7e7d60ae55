import { defineConfig } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';

// A log names a strategy by its class.
const output = { keepNames: true };

// The mode names the page. Each is one file, because a browser will not load separate modules from file://.
export default defineConfig(({ mode }) => ({
  root: 'viewer',
  plugins: [viteSingleFile()],
  logLevel: 'warn',
  worker: { rolldownOptions: { output } },
  build: {
    rolldownOptions: { input: `viewer/${mode}.html`, output },
    outDir: '../dist/viewer',
    emptyOutDir: false,
    modulePreload: false,
    license: { fileName: `${mode}.LICENSES.md` },
  },
}));
