import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as BullMQ from 'bullmq';
import type { Redis, RedisOptions } from 'ioredis';
import { InputError } from '../../input/input-error.js';
import { messageOf } from '../../input/show.js';

export const PREFIX = 'sandtable';
const CONNECT_MS = 4000;
/** BullMQ needs streams, which came with this version. */
const LEAST_VERSION = 5;

function parseAddress(text: string): RedisOptions {
  try {
    const url = new URL(text);
    if (!/^rediss?:$/.test(url.protocol) || url.hostname === '' || !/^\/?\d*$/.test(url.pathname)) throw new Error();
    const host = url.hostname.replace(/^\[|\]$/g, '');
    // ioredis sends no server name by itself, and TLS allows none for an IP address.
    const tls = isIP(host) ? {} : { servername: host };
    return {
      host,
      port: Number(url.port || 6379),
      db: Number(url.pathname.slice(1)),
      username: decodeURIComponent(url.username) || undefined,
      password: decodeURIComponent(url.password) || undefined,
      tls: url.protocol === 'rediss:' ? tls : undefined,
    };
  } catch {
    // The text is not repeated, since it may hold a password.
    throw new InputError(
      '--queue must be a URL such as redis://host:6379, with any special characters of a password percent-encoded',
    );
  }
}

async function loadPackages(): Promise<[typeof BullMQ, typeof Redis]> {
  try {
    const [bullmq, ioredis] = await Promise.all([import('bullmq'), import('ioredis')]);
    return [bullmq, ioredis.Redis];
  } catch (error) {
    if (!/MODULE_NOT_FOUND/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw new InputError(
      '--queue needs two optional packages; run "npm install bullmq ioredis" where sandtable is installed (with --global if it is global)',
    );
  }
}

/** Waits for a step of tidying up, but not for a Redis that has gone away. */
export async function briefly(step: Promise<unknown>, milliseconds = 2000): Promise<void> {
  const timer = new AbortController();
  await Promise.race([step, sleep(milliseconds, undefined, { signal: timer.signal })]).catch(() => {});
  timer.abort();
}

/** The connections to one Redis. They come back by themselves when it restarts. */
export class Link {
  /** Safe to print: it has no password. */
  readonly place: string;
  readonly commands: Redis;
  private readonly listener: Redis;
  private state: 'opening' | 'open' | 'closed' = 'opening';

  private constructor(
    readonly bullmq: typeof BullMQ,
    Client: typeof Redis,
    private readonly address: RedisOptions,
  ) {
    this.place = `${address.host}:${address.port}`;
    const retryStrategy = (): number | null => (this.state === 'open' ? 300 : null);
    const client = (): Redis =>
      new Client({
        ...address,
        lazyConnect: true,
        maxRetriesPerRequest: null,
        connectTimeout: CONNECT_MS,
        disconnectTimeout: 100,
        retryStrategy,
      });
    this.commands = client();
    this.listener = client();
  }

  static async open(url: string): Promise<Link> {
    const address = parseAddress(url);
    const link = new Link(...(await loadPackages()), address);
    let problem = '';
    const clients = [link.commands, link.listener];
    for (const client of clients) {
      client.on('error', ({ code, message }: NodeJS.ErrnoException) => {
        problem ||= code ?? message;
      });
    }
    await briefly(Promise.all(clients.map((client) => client.connect())), CONNECT_MS);
    if (problem === '' && clients.every(({ status }) => status === 'ready')) {
      const objection = await link.objection();
      if (objection !== undefined) {
        link.close();
        throw new InputError(`Redis at ${link.place} ${objection}`);
      }
      link.state = 'open';
      return link;
    }
    link.close();
    if (/AUTH|WRONGPASS/.test(problem))
      throw new InputError(
        `Redis at ${link.place} refused the login; check the user and the password in the --queue URL`,
      );
    const cause = problem.replaceAll(address.password ?? '\0', '***') || 'no answer';
    throw new InputError(`cannot use Redis at ${link.place} (${cause}); start redis-server there, or correct --queue`);
  }

  /** Why this server cannot hold a queue, if it cannot. */
  private async objection(): Promise<string | undefined> {
    try {
      const [, version = ''] = /^redis_version:([\d.]+)/m.exec(await this.commands.info('server')) ?? [];
      if (Number.parseInt(version, 10) < LEAST_VERSION)
        return `is version ${version}, and a queue needs Redis ${LEAST_VERSION} or later`;
      await this.commands.publish(this.channel('trial'), '');
      await this.listener.subscribe(this.channel('trial'));
      await this.listener.unsubscribe();
      await this.commands.exists(`${PREFIX}:trial`);
      return undefined;
    } catch (error) {
      const rights = `give this user the rights +@all ~${PREFIX}:* &${PREFIX}:*`;
      return `refused a command (${messageOf(error)}); ${rights}`;
    }
  }

  get connected(): boolean {
    return this.commands.status === 'ready' && this.listener.status === 'ready';
  }

  /** Messages are not kept. One that is lost is always made up for by a later one. */
  send(topic: string, message: object): Promise<unknown> {
    return this.connected
      ? this.commands.publish(this.channel(topic), JSON.stringify(message)).catch(() => {})
      : Promise.resolve();
  }

  async listen(topic: string, onMessage: (message: unknown) => void): Promise<void> {
    this.listener.on('message', (_channel: string, text: string) => {
      let message: unknown;
      try {
        message = JSON.parse(text);
      } catch {
        return;
      }
      onMessage(message);
    });
    await this.listener.subscribe(this.channel(topic));
  }

  /** Gives the text under a key, and deletes it. Null if it is lost. */
  async take(key: string): Promise<string | null> {
    const text = await this.commands.get(key).catch(() => null);
    this.commands.unlink(key).catch(() => {});
    return text;
  }

  /** Deletes an experiment's keys. With `*`, those of every experiment whose coordinator is gone. */
  async sweep(name: string): Promise<void> {
    const abandoned = new Map<string, boolean>([[name, true]]);
    for await (const keys of this.commands.scanStream({
      match: `${PREFIX}:run-${name.replace(/^run-/, '')}:*`,
      count: 1000,
    })) {
      for (const key of keys as string[]) {
        const [, owner] = key.split(':');
        if (!abandoned.has(owner))
          abandoned.set(owner, (await this.commands.pubsub('NUMSUB', this.channel(owner)))[1] === 0);
        if (abandoned.get(owner)) await this.commands.unlink(key);
      }
    }
  }

  close(): void {
    this.state = 'closed';
    this.commands.disconnect();
    this.listener.disconnect();
  }

  /** Redis shares channels between its databases, so the name has to keep them apart. */
  private channel(topic: string): string {
    return `${PREFIX}:${this.address.db}:${topic}`;
  }
}
