import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['sim-tests/**/*.test.ts', 'property-tests/**/*.test.ts'],
    // The tests start many processes and use no TLS. Each would spend up to 0.1 s on reading certificates.
    env: { NODE_EXTRA_CA_CERTS: '' },
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
