import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { delMany, getMany, keys, set } from 'idb-keyval';
import type { AppContent, AppNews } from '../../src/experiment/app-content.js';
import { zipped } from '../shared/payload.js';
import type { Findings } from './findings.js';
import type { OwnFile } from './model.js';
import type { Answers } from './question-view.js';

/** A reader's work on a page. The address has all that was typed, and names the files. */
export interface Work {
  readonly address: string;
  readonly files: readonly OwnFile[];
  /** The latest result, and the address of what it was made from. */
  readonly result?: ({ readonly address: string; readonly findings: Findings } & Answers) | undefined;
}

/** What a page is given. A saved copy also has its sender's work, as JSON. */
export interface PageNews extends AppNews {
  readonly work?: string;
}

/** Work in the browser's storage, with the hashes of the page's program and of its model. */
export interface Stored extends Work {
  readonly key: string;
  readonly time: number;
  /** The names of its scenarios. */
  readonly names: readonly string[];
  readonly program: string;
  readonly model: string;
}

export const digest = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));

/** The page as it was before anything was drawn in it. */
const blank = document.documentElement.cloneNode(true) as HTMLElement;
const program = digest(blank.querySelector('script[type=module]')?.textContent ?? '');
const hashOf = ({ code, outline, data }: AppContent): string =>
  digest(JSON.stringify([code, outline, Object.values(data).map(({ hash }) => hash)]));

/** JSON has no NaN, which charts use for a gap, so NaN is saved as a special text. */
const [GAP, keepGaps] = ['\0NaN', (_key: string, value: unknown): unknown => (Number.isNaN(value) ? GAP : value)];
export const workIn = ({ work }: PageNews): Work | undefined =>
  work && JSON.parse(work, (_key, value) => (value === GAP ? Number.NaN : value));

/** This page with the reader's work inside it, as one file. */
export async function copyOfPage(content: AppContent, work: Work): Promise<Blob> {
  const news: PageNews = { version: 0, content, work: JSON.stringify(work, keepGaps) };
  const page = blank.cloneNode(true) as HTMLElement;
  (page.querySelector('#payload') as Element).textContent = JSON.stringify({
    packed: await zipped(JSON.stringify(news)),
  });
  return new Blob(['<!doctype html>\n', page.outerHTML], { type: 'text/html' });
}

const MOST_KEPT = 10;

/**
 * Keeps a page's work in the browser. Each visit writes a record of its own, so that no tab or link replaces another's
 * work.
 */
export class WorkStore {
  private readonly page: string;

  constructor({ content, work }: PageNews) {
    this.page = JSON.stringify([location.pathname, content?.file, work && digest(work)]);
  }

  /**
   * Loads the work for an address, or the latest work if the address is empty, and lists the `others` that are stored.
   * Parsed files and results are reused only by the build of the page that made them.
   */
  async load(content: AppContent, address: string): Promise<{ work: Work | undefined; others: Stored[] }> {
    history.replaceState({ visit: history.state?.visit ?? crypto.getRandomValues(new Uint32Array(2)).join() }, '');
    const stored = await this.all();
    const own = stored.find(({ key }) => key === this.key);
    const found = address === '' ? stored[0] : (own ?? stored.find((one) => one.address === address));
    const files = stored.flatMap((one) => (one.program === program ? one.files : []));
    const result = found?.program === program && found.model === hashOf(content) ? found.result : undefined;
    const others = stored.filter((one) => one !== found && one.names.length > 0);
    return {
      work: address || found ? { address: address || (found as Stored).address, files, result } : undefined,
      others,
    };
  }

  /** Saves the work, and ignores a browser's refusal to store it. The address still holds the scenarios then. */
  async save(content: AppContent, work: Work, names: readonly string[]): Promise<void> {
    const { key } = this;
    const stored: Stored = { ...work, key, names, time: Date.now(), program, model: hashOf(content) };
    await (names.length + work.files.length > 0 ? set(key, stored) : delMany([key])).catch(() => {});
  }

  async clear(): Promise<void> {
    await delMany((await this.all()).map(({ key }) => key)).catch(() => {});
  }

  private get key(): string {
    return this.page + history.state?.visit;
  }

  /** This page's stored work, the latest first. Records beyond `MOST_KEPT` are deleted. */
  private async all(): Promise<Stored[]> {
    try {
      const own = (await keys<string>()).filter((key) => String(key).startsWith(this.page));
      const stored = (await getMany<Stored>(own)).filter((one) => one !== undefined).sort((a, b) => b.time - a.time);
      await delMany(stored.splice(MOST_KEPT).map(({ key }) => key));
      return stored;
    } catch {
      return [];
    }
  }
}
