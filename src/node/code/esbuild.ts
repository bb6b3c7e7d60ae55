import { createRequire } from 'node:module';

/** With `import`, Node would first scan all of esbuild's code for its exports, which takes longer than loading it. */
export const { build, transform } = createRequire(import.meta.url)('esbuild') as typeof import('esbuild');
