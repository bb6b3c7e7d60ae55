// The public surface of a built package, a line a fact: exports, commands and flags, and JSON fields.
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { jsonOf } from './command.js';
import { typeFacts } from './type-facts.js';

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

function commandFacts(command, path) {
  return [
    `command ${path}`,
    ...command.registeredArguments.map(({ variadic }, nth) => `command ${path}: argument ${nth}${variadic ? '…' : ''}`),
    ...command.options.flatMap(({ long, required, defaultValue }) => [
      `command ${path}: ${long}${required ? ' VALUE' : ''}`,
      ...(defaultValue === undefined ? [] : [`command ${path}: ${long} is ${defaultValue} by default`]),
    ]),
    ...command.commands.flatMap((inner) => commandFacts(inner, `${path} ${inner.name()}`)),
  ];
}

function fieldFacts(path, value) {
  if (Array.isArray(value)) return value.flatMap((item) => fieldFacts(`${path}[]`, item));
  if (typeof value !== 'object' || value === null) return [`${path}: ${value === null ? null : typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => fieldFacts(`${path}.${key}`, inner));
}

/** `record` is an earlier surface, whose exports are the types to write by name. */
export async function surfaceOf(root, record) {
  const named = record && new Set(record.flatMap((line) => /^(?:type|value) \S+ (\w+)/.exec(line)?.[1] ?? []));
  const { facts, unnamed } = typeFacts(root, named);
  const { program } = await import(pathToFileURL(join(root, 'dist/cli/program.js')).href);
  const fields = JSON_COMMANDS.flatMap((line) => {
    const words = line.split(' ').map((word) => (word.startsWith('SAMPLE:') ? sample(word.slice(7)) : word));
    return fieldFacts(
      `json ${words.slice(0, /^(war|zombies)$/.test(words[0]) ? 2 : 1).join(' ')} `,
      jsonOf(root, words),
    );
  });
  return { lines: [...new Set([...facts, ...commandFacts(program(), 'sandtable'), ...fields])].sort(), unnamed };
}
