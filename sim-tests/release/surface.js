// The names that a built package offers, a line each: exports, methods, flags and JSON fields.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { jsonOf } from './command.js';

const sample = (name) => fileURLToPath(new URL(`../samples/${name}`, import.meta.url));

/** Between them, these show every field: failed runs, forfeits and gaps too. */
const JSON_COMMANDS = [
  'war play --seed 1 --strategy SAMPLE:faulty/strategy.ts',
  'war arena rush champion SAMPLE:faulty/strategy.ts missing.ts --games 20 --seed 1',
  'war tournament rush SAMPLE:faulty/strategy.ts missing.ts --games 2 --seed 1',
  'war board --seed 1',
  'zombies play --seed 1 --turns 5',
  'zombies map --seed 1 --blocks 25 --show-attempts',
  'zombies distances examples/runners.txt',
  'zombies sweep --runs 2 --seed 1',
  'zombies study 1 --runs 2 --seed 1',
  'run SAMPLE:faulty/model.ts --runs 6 --seed 1',
  'compare examples/bank.ts --set tellers=1,2 --precision wait=1 --max-runs 3 --seed 1',
  'optimise examples/bank.ts --set tellers=1..3 --minimise wait --budget 14 --seed 1',
  'fit examples/calls.csv --column talk',
];

/** The keys under these fields are a model's own names. */
const NAMED_BY_THE_MODEL = /^(setting|measures|differences|precision)$/;

function flagsOf(command, path) {
  return [
    ...command.options.map(({ long }) => `flag of ${path}: ${long}`),
    ...command.commands.flatMap((inner) => [
      `command of ${path}: ${inner.name()}`,
      ...flagsOf(inner, `${path} ${inner.name()}`),
    ]),
  ];
}

function fieldsOf(path, value, parent) {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(`${path}[]`, item));
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    NAMED_BY_THE_MODEL.test(parent)
      ? fieldsOf(`${path}.*`, inner)
      : [`${path}: ${key}`, ...fieldsOf(`${path}.${key}`, inner, key)],
  );
}

/** The names that a declaration file exports, types included. */
function exportsOf(file) {
  const text = readFileSync(file, 'utf8');
  return [
    ...[...text.matchAll(/^export (?:type )?\{(.*?)\}/gms)].flatMap(
      ([, names]) => names.match(/\w+(?=\s*(,|$))/g) ?? [],
    ),
    ...[...text.matchAll(/^export declare \w+ (\w+)/gm)].map(([, name]) => name),
    ...[...text.matchAll(/^export \* from '(.*)\.js'/gm)].flatMap(([, path]) =>
      exportsOf(join(dirname(file), `${path}.d.ts`)),
    ),
  ];
}

/** The methods and getters of a class and its bases that the `declarations` make public. */
function membersOf(prototype, declarations) {
  const [body] = new RegExp(`class ${prototype?.constructor.name}\\b.*?^}`, 'ms').exec(declarations) ?? [];
  if (body === undefined) return [];
  const own = Object.getOwnPropertyNames(prototype).filter((name) =>
    new RegExp(`^ +(get )?${name}[(<]`, 'm').test(body),
  );
  return [...own, ...membersOf(Object.getPrototypeOf(prototype), declarations)];
}

async function libraryOf(root) {
  const lines = [];
  const declarations = readdirSync(join(root, 'dist'), { recursive: true })
    .filter((name) => name.endsWith('.d.ts'))
    .map((name) => readFileSync(join(root, 'dist', name), 'utf8'))
    .join('\n');
  for (const [path, entry] of Object.entries(JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).exports)) {
    if (!entry.types) continue;
    lines.push(...exportsOf(join(root, entry.types)).map((name) => `export of sandtable${path.slice(1)}: ${name}`));
    for (const [name, value] of Object.entries(await import(pathToFileURL(join(root, entry.default)).href)))
      lines.push(
        ...membersOf(value.prototype, declarations)
          .filter((one) => one !== 'constructor')
          .map((one) => `member of ${name}: ${one}`),
      );
  }
  return lines;
}

/** `program` is the package's command, as commander has it. The name ends each line. */
export async function surfaceOf(root, program) {
  const fields = JSON_COMMANDS.flatMap((line) => {
    const words = line.split(' ').map((word) => (word.startsWith('SAMPLE:') ? sample(word.slice(7)) : word));
    const command = words.slice(0, /^(war|zombies)$/.test(words[0]) ? 2 : 1).join(' ');
    return fieldsOf(`field of ${command} --json`, jsonOf(root, words));
  });
  return [...new Set([...(await libraryOf(root)), ...flagsOf(program, 'sandtable'), ...fields])].sort();
}
