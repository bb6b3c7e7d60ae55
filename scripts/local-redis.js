import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';

export const HAS_REDIS = spawnSync('redis-server', ['--version']).status === 0;

/** @returns {Promise<number>} a loopback port that nothing listens on */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/**
 * Starts a Redis on loopback that saves nothing, for tests and benchmarks.
 * @param {number} port @param {string[]} flags
 */
export async function startRedis(port, ...flags) {
  const server = spawn('redis-server', ['--port', String(port), '--bind', '127.0.0.1', '--save', '', ...flags]);
  await new Promise((resolve, reject) => {
    server.stdout.on('data', (chunk) => /Ready to accept/.test(String(chunk)) && resolve(undefined));
    server.on('exit', () => reject(new Error('redis-server did not start')));
  });
  return server;
}
