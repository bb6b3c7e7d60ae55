import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const build = fileURLToPath(new URL('build/', import.meta.url));

export default defineConfig({
  // Tests name the source, and Node loads it from build/: through Vite's own loader, a model is several times slower.
  resolve: {
    alias: [
      { find: /^(\.\.\/)+(src|build)\//, replacement: build },
      { find: /^sandtable$/, replacement: `${build}index.js` },
    ],
  },
  test: {
    globalSetup: 'scripts/transpile.js',
    include: ['sim-tests/**/*.test.ts', 'property-tests/**/*.test.ts'],
    server: { deps: { external: [/[\\/](dist|build)[\\/]/] } },
    // The tests start many processes and use no TLS. Each would spend up to 0.1 s on reading certificates.
    env: { NODE_EXTRA_CA_CERTS: '' },
    // Many tests wait for other processes, so a third worker keeps two cores busy.
    maxWorkers: 3,
    // The library keeps no state between simulations, so files can share a worker, and its browser.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
