import { defineConfig } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';

// One file, because a browser will not load separate modules from file://.
export default defineConfig({
  root: 'viewer',
  plugins: [viteSingleFile()],
  logLevel: 'warn',
  build: {
    // A log names a strategy by its class.
    rolldownOptions: { output: { keepNames: true } },
    outDir: '../dist/viewer',
    emptyOutDir: true,
    modulePreload: false,
    license: { fileName: 'LICENSES.md' },
  },
});
