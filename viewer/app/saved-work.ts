import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { delMany, getMany, set } from 'idb-keyval';
import type { AppContent, AppNews } from '../../src/experiment/app-content.js';
import { zipped } from '../shared/payload.js';
import type { Findings } from './findings.js';
import type { OwnFile } from './model.js';

/** A reader's work on a page. The address has all that was typed, and names the files. */
export interface Work {
  readonly address: string;
  readonly files: readonly OwnFile[];
  /** The latest result, and the address of what it was made from. */
  readonly result?: { readonly address: string; readonly findings: Findings } | undefined;
}

/** What a page is given. A saved copy also has its sender's work, as JSON. */
export interface PageNews extends AppNews {
  readonly work?: string;
}

/** Work in the browser's storage, with the hashes of the page's program and of its model. */
interface Stored extends Work {
  readonly program: string;
  readonly model: string;
}

export const digest = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));

/** The page as it was before anything was drawn in it. */
const blank = document.documentElement.cloneNode(true) as HTMLElement;
const program = digest(blank.querySelector('script[type=module]')?.textContent ?? '');
const hashOf = ({ code, outline, data }: AppContent): string =>
  digest(JSON.stringify([code, outline, Object.values(data).map(({ hash }) => hash)]));

/** JSON has no NaN, which charts use for a gap. */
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

/** Keeps a page's work in the browser. Work that began from a link is kept apart, so that it replaces none of the reader's own. */
export class WorkStore {
  private readonly keys: readonly string[];

  constructor({ content, work }: PageNews) {
    const page = JSON.stringify([location.pathname, content?.file, work && digest(work)]);
    this.keys = [`${page} own`, `${page} link`];
  }

  /** The work for an address, or without one the reader's own. Only the same page can use parsed files and results. */
  async load(content: AppContent, address: string): Promise<Work | undefined> {
    const stored = await getMany<Stored | undefined>([...this.keys]).catch(() => []);
    const isOwn = address === '' || address === stored[0]?.address || history.state?.ownWork === true;
    history.replaceState({ ownWork: isOwn }, '');
    const work = stored[isOwn ? 0 : 1];
    const files = stored.flatMap((one) => (one?.program === program ? one.files : []));
    const result = work?.program === program && work.model === hashOf(content) ? work.result : undefined;
    return address === '' && work === undefined
      ? undefined
      : { address: address || (work?.address ?? ''), files, result };
  }

  /** A browser may refuse to store. The address still has the scenarios then. */
  async save(content: AppContent, work: Work): Promise<void> {
    const stored: Stored = { ...work, program, model: hashOf(content) };
    await set(this.keys[history.state?.ownWork ? 0 : 1], stored).catch(() => {});
  }

  async clear(): Promise<void> {
    await delMany([...this.keys]).catch(() => {});
  }
}
