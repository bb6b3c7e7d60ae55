import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { messageOf } from '../../input/show.js';
import type { EventLog } from '../../log/event-log.js';
import { viewerPage } from './page.js';

const MAX_REQUEST_BYTES = 8 * 2 ** 20;
const HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };
const VIEWER_POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:; connect-src 'self'";

/** One page, and what it may ask of the command. */
export interface Site {
  /** What the terminal calls it. */
  readonly name: string;
  page(token: string): string | Promise<string>;
  /** A handler for each path. It takes the JSON of a POST, and gives the JSON of the answer. */
  readonly routes?: Readonly<Record<string, (body: unknown) => unknown>>;
  /** Its content security policy, unless the page states its own. */
  readonly policy?: string;
  /** The port to take if it is free. A browser keeps what a page stores by its port. */
  readonly port?: number;
}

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

/** Serves a page on loopback, and resolves once its Quit or Ctrl-C is pressed. */
export async function serve(site: Site, tell: (notice: string) => void): Promise<void> {
  const { routes = {}, policy = "object-src 'none'" } = site;
  const token = randomBytes(16).toString('hex');
  const close = (): void => {
    server.close();
    server.closeAllConnections();
  };

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { method, url = '', headers } = request;
    const [path] = url.split('?');
    const send = (type: string, body: string): unknown =>
      response
        .writeHead(200, {
          ...HEADERS,
          'content-type': `${type}; charset=utf-8`,
          'content-security-policy': `${policy}; frame-ancestors 'none'`,
        })
        .end(body);
    // Another site can point its own name at 127.0.0.1, but then the Host header gives it away.
    if (!/^(127\.0\.0\.1|localhost):\d+$/.test(headers.host ?? '')) return response.writeHead(403).end();
    if (path === '/' && (method === 'GET' || method === 'HEAD')) return send('text/html', await site.page(token));
    if (method !== 'POST' || !(path === '/quit' || Object.hasOwn(routes, path))) return response.writeHead(404).end();
    if (headers.origin !== `http://${headers.host}` || headers['x-quit-token'] !== token)
      return response.writeHead(403).end();
    if (path === '/quit') return response.writeHead(204).end(close);
    if (!(Number(headers['content-length']) <= MAX_REQUEST_BYTES)) return response.writeHead(413).end();
    return send('application/json', JSON.stringify(await routes[path](await json(request))));
  }

  const server = createServer((request, response) =>
    answer(request, response).catch((error) =>
      response.writeHead(400, { ...HEADERS, 'content-type': 'text/plain; charset=utf-8' }).end(messageOf(error)),
    ),
  );
  const listen = (port: number): Promise<unknown> => once(server.listen(port, '127.0.0.1'), 'listening');
  await listen(site.port ?? 0).catch(() => listen(0));
  const closed = once(server, 'close');
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  process.once('SIGINT', close);
  tell(`The ${site.name} is at ${address} (end it with its Quit button, or Ctrl-C)`);
  void launchBrowser(address);
  await closed;
  process.off('SIGINT', close);
}

export function serveViewer(log: EventLog | undefined, tell: (notice: string) => void): Promise<void> {
  let page: string | undefined;
  return serve(
    { name: 'viewer', policy: VIEWER_POLICY, page: (quitToken) => (page ??= viewerPage({ log, quitToken })) },
    tell,
  );
}
