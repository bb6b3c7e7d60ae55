import { PAGE_RUNS_CAP } from '../../src/experiment/defaults.js';
import type { Size } from '../../src/experiment/plan.js';
import { flagText, oneValue } from '../../src/experiment/text-values.js';
import { positive, whole } from '../../src/input/checks.js';
import { InputError } from '../../src/input/input-error.js';
import { parseNumber } from '../../src/input/parse-chance.js';
import { messageOf, show } from '../../src/input/show.js';
import { checkName, type Value } from '../../src/model/parameters.js';
import { type Choice, changed, type OwnFile, type PageModel } from './model.js';

/** All that decides a result. */
export interface StudySpec extends Size {
  readonly choice: Choice;
  readonly baseline: Choice | null;
}

/** The fields of a size, each with its label and its check. */
export const SIZES = {
  runs: ['Runs', (value: unknown) => whole('Runs', value, 1, PAGE_RUNS_CAP)],
  seed: ['Seed', (value: unknown) => whole('Seed', value)],
  timeout: ['Timeout (s)', (value: unknown) => positive('The timeout', value)],
} as const;

const PINNED = 'pinned';

export const SIZE_NAMES = Object.keys(SIZES) as (keyof typeof SIZES)[];

/** The address of a request. It leaves out what is as the model has it, so that a changed default is seen. */
export function addressOf(model: PageModel, request: StudySpec): URLSearchParams {
  const fieldsOf = ({ setting, files }: Choice, side: string): string[][] => [
    ...changed(setting, model.outline.parameters).map((name) => [`${side}set.${name}`, flagText(setting[name])]),
    ...Object.entries(files).map(([name, { file }]) => [`${side}data.${name}`, file]),
  ];
  const { choice, baseline, seed, runs, timeout } = request;
  return new URLSearchParams([
    ['seed', String(seed)],
    ['runs', String(runs)],
    ...(timeout === model.content.size.timeout ? [] : [['timeout', String(timeout)]]),
    ...fieldsOf(choice, ''),
    ...(baseline ? [['baseline', PINNED], ...fieldsOf(baseline, 'baseline.')] : []),
  ]);
}

/** The request in an address, and what was wrong with it. The reader's files come from the request `before`, if it has them. */
export function requestIn(model: PageModel, address: URLSearchParams, before?: StudySpec): [StudySpec, string[]] {
  const { parameters, data } = model.outline;
  const blank = (): { setting: Record<string, Value>; files: Record<string, OwnFile> } => ({
    setting: { ...parameters },
    files: {},
  });
  const [size, sides] = [{ ...model.content.size }, { choice: blank(), baseline: blank() }];
  const problems: string[] = [];

  function take(key: string, text: string): void {
    const sized = SIZE_NAMES.find((name) => name === key);
    const [, pinned, kind, name] = /^(baseline\.)?(set|data)\.(.*)$/s.exec(key) ?? [];
    const side = pinned ? 'baseline' : 'choice';
    if (sized) size[sized] = SIZES[sized][1](Number.isNaN(parseNumber(text)) ? text : parseNumber(text));
    else if (kind === 'set') {
      checkName('parameter', parameters, name);
      sides[side].setting[name] = model.checked(name, oneValue(name, text, parameters[name]));
    } else if (kind === 'data') {
      checkName('data file', data, name);
      const kept = before?.[side]?.files[name];
      sides[side].files[name] = kept?.file === text ? kept : { file: text, hash: '', content: '', absent: true };
    } else if (key !== 'baseline' || text !== PINNED)
      throw new InputError(`${show(`${key}=${text}`)} means nothing here`);
  }

  for (const [key, text] of address) {
    try {
      take(key, text);
    } catch (error) {
      problems.push(`A part of the address was left out: ${messageOf(error)}.`);
    }
  }
  const lost = Object.values(sides.baseline.files).find(({ absent }) => absent);
  if (lost) problems.push(`The link's baseline was left out, because it was made with someone's own ${lost.file}.`);
  const baseline = address.get('baseline') === PINNED && !lost ? sides.baseline : null;
  return [{ ...size, choice: sides.choice, baseline }, problems];
}
