import { joined } from '../joined.js';

/** The package's entry points, by the name that users import. */
export const ENTRY_POINTS: Readonly<Record<string, string>> = {
  sandtable: joined('index'),
  'sandtable/wargame': joined('wargame'),
  'sandtable/zombies': joined('zombies'),
  'sandtable/experiment': new URL('../index.js', import.meta.url).href,
};

export async function libraryModules(): Promise<Record<string, object>> {
  const loading = Object.entries(ENTRY_POINTS).map(async ([name, url]) => [name, await import(url)]);
  return Object.fromEntries(await Promise.all(loading));
}
