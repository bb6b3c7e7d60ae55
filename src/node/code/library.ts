/** The package's entry points, by the name that users import. */
export const ENTRY_POINTS: Readonly<Record<string, string>> = {
  sandtable: import.meta.resolve('../../index.js'),
  'sandtable/wargame': import.meta.resolve('../../wargame/index.js'),
  'sandtable/zombies': import.meta.resolve('../../zombies/index.js'),
  'sandtable/experiment': import.meta.resolve('../index.js'),
};

export async function libraryModules(): Promise<Record<string, object>> {
  const loading = Object.entries(ENTRY_POINTS).map(async ([name, url]) => [name, await import(url)]);
  return Object.fromEntries(await Promise.all(loading));
}
