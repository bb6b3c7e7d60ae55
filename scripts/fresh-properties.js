// Runs the property tests on cases that they have not seen, and on ten times as many.
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';

const { PROPERTY_SEED = String(randomInt(2, 2 ** 31)), PROPERTY_TIMES = '10' } = process.env;
const files = process.argv.length > 2 ? process.argv.slice(2) : ['property-tests'];

console.log(`Seed ${PROPERTY_SEED}. To repeat these cases, set the environment variable PROPERTY_SEED to it.`);
const { status } = spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', '--testTimeout=0', ...files], {
  stdio: 'inherit',
  env: { ...process.env, PROPERTY_SEED, PROPERTY_TIMES },
});
process.exitCode = status ?? 1;
