import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

/** The names of the properties that some objects have or inherit. @param {unknown[]} owners */
function namesOn(...owners) {
  const names = new Set();
  for (const owner of owners)
    for (let next = owner; next; next = Object.getPrototypeOf(next))
      for (const name of Object.getOwnPropertyNames(next)) names.add(name);
  return [...names];
}

/** Writes dist/names.json, which src/node/code/library.ts reads. @param {import('esbuild').Metafile} metafile */
export async function writeLibraryNames({ outputs }) {
  const { Simulation, ...others } = await import(pathToFileURL('dist/index.js').href);
  const handles = { release: 0, handTo: 0, interrupt: 0, cancel: 0, reschedule: 0, sample: 0, next: 0, write: 0 };
  const classes = [...Object.values(others), Function, Array, Map, Set, Promise, Date, Float64Array];
  const stream = new Simulation({ seed: 0 }).random('');
  const entryPoints = Object.entries(outputs).filter(([file]) => file.endsWith('index.js'));
  const names = {
    exports: Object.fromEntries(entryPoints.map(([file, { exports }]) => [file, exports])),
    methods: namesOn(handles, stream, Object, console, process, ...classes.map(({ prototype }) => prototype)),
    ofSimulation: namesOn(Simulation.prototype),
  };
  writeFileSync('dist/names.json', JSON.stringify(names));
}
