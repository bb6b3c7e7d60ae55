import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { EventLog } from '../../log/event-log.js';
import { viewerPage } from './page.js';

const HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'content-security-policy':
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:; connect-src 'self'; frame-ancestors 'none'",
};

async function launchBrowser(address: string): Promise<void> {
  const { BROWSER, DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
  const headless = process.platform === 'linux' && !(BROWSER || DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME);
  if (BROWSER === 'none' || headless) return;
  try {
    const { default: open } = await import('open');
    (await open(address)).on('error', () => {});
  } catch {
    // The address has been printed, which is all that can be done without a browser.
  }
}

/** Serves the viewer on loopback, and resolves once the page's Quit or Ctrl-C is pressed. */
export async function serveViewer(log: EventLog | undefined, tell: (notice: string) => void): Promise<void> {
  const quitToken = randomBytes(16).toString('hex');
  const page = Buffer.from(viewerPage({ log, quitToken }));
  const close = (): void => {
    server.close();
    server.closeAllConnections();
  };
  const server = createServer(({ method, url, headers }: IncomingMessage, response: ServerResponse) => {
    const path = url?.split('?')[0];
    // Another site can point its own name at 127.0.0.1, but then the Host header gives it away.
    if (!/^(127\.0\.0\.1|localhost):\d+$/.test(headers.host ?? '')) {
      response.writeHead(403).end();
    } else if (path === '/' && (method === 'GET' || method === 'HEAD')) {
      response.writeHead(200, HEADERS).end(page);
    } else if (path !== '/quit' || method !== 'POST') {
      response.writeHead(404).end();
    } else if (headers.origin === `http://${headers.host}` && headers['x-quit-token'] === quitToken) {
      response.writeHead(204).end(close);
    } else {
      response.writeHead(403).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const closed = once(server, 'close');
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  process.once('SIGINT', close);
  tell(`The viewer is at ${address} (end it with its Quit button, or Ctrl-C)`);
  void launchBrowser(address);
  await closed;
  process.off('SIGINT', close);
}
