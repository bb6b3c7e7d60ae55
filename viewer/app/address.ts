import { flagText, oneValue } from '../../src/experiment/text-values.js';
import { whole } from '../../src/input/checks.js';
import { InputError } from '../../src/input/input-error.js';
import { parseNumber } from '../../src/input/parse-chance.js';
import { messageOf, show } from '../../src/input/show.js';
import { checkName, type Value } from '../../src/model/parameters.js';
import { type Choice, changed, isSame, type OwnFile, type PageModel } from './model.js';
import { type Entered, filesOf, MOST_SCENARIOS, type Scenario, SIZE_NAMES, SIZES, withChoice } from './study-spec.js';

/** How many characters of a file's hash go into the address, to tell the file from the reader's others. */
const HASH_LENGTH = 12;
/**
 * Matches a key in the address. A number in front names a scenario; without one, the key is for the controls. Older
 * addresses (format 1) had a single scenario, with the prefix `baseline`.
 */
const FIELD = /^(?:([1-9]\d?|baseline)\.)?(?:(name)|(set|data|hash)\.(.*))$/s;

/**
 * Encodes what the reader entered as the page's address. Default values are left out, so that an old link picks up a
 * changed default.
 */
export function addressOf(model: PageModel, entered: Entered): URLSearchParams {
  const fieldsOf = ({ setting, files }: Choice, whose: string): string[][] => [
    ...changed(setting, model.outline.parameters).map((name) => [`${whose}set.${name}`, flagText(setting[name])]),
    ...Object.entries(files).flatMap(([name, { file, hash }]) => [
      [`${whose}data.${name}`, file],
      [`${whose}hash.${name}`, hash.slice(0, HASH_LENGTH)],
    ]),
  ];
  const { choice, scenarios, baseline, seed, runs, timeout } = entered;
  return new URLSearchParams([
    ['seed', String(seed)],
    ['runs', String(runs)],
    ...(timeout === model.content.size.timeout ? [] : [['timeout', String(timeout)]]),
    ...fieldsOf(choice, ''),
    ...scenarios.flatMap((one, nth) => [[`${nth + 1}.name`, one.name], ...fieldsOf(one, `${nth + 1}.`)]),
    ...(baseline > 0 ? [['baseline', String(baseline + 1)]] : []),
  ]);
}

interface Part {
  name?: string;
  readonly setting: Record<string, Value>;
  readonly files: Record<string, OwnFile>;
}

/**
 * Decodes an address into what was entered, and a list of problems. An address only names the reader's files, so their
 * contents must be among those `known`.
 */
export function enteredIn(model: PageModel, address: URLSearchParams, known: readonly OwnFile[]): [Entered, string[]] {
  const { parameters, data } = model.outline;
  const size = { ...model.content.size };
  const parts = new Map<string, Part>();
  const partOf = (whose: string): Part =>
    parts.get(whose) ?? (parts.set(whose, { setting: { ...parameters }, files: {} }).get(whose) as Part);
  const problems: string[] = [];
  const attempt = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      problems.push(`A part of the address was left out: ${messageOf(error)}.`);
    }
  };
  let baseline: Part | undefined;

  function take(key: string, text: string): void {
    const sized = SIZE_NAMES.find((name) => name === key);
    const [, whose = '', named, kind, name] = FIELD.exec(key) ?? [];
    const number = Number.isNaN(parseNumber(text)) ? text : parseNumber(text);
    if (sized) size[sized] = SIZES[sized][1](number);
    else if (key === 'baseline')
      baseline = partOf(text === 'pinned' ? 'baseline' : String(whole('The baseline', number, 1, MOST_SCENARIOS)));
    else if (named) partOf(whose).name = text.trim();
    else if (kind === 'set') {
      checkName('parameter', parameters, name);
      partOf(whose).setting[name] = model.checked(name, oneValue(name, text, parameters[name]));
    } else if (kind === 'data') {
      checkName('data file', data, name);
      const hash = address.get(key.replace('data.', 'hash.')) ?? '';
      const kept = known.find((one) => hash !== '' && !one.absent && one.hash.startsWith(hash));
      partOf(whose).files[name] = { ...(kept ?? { hash, content: '', absent: true }), file: text };
    } else if (kind !== 'hash') throw new InputError(`${show(`${key}=${text}`)} means nothing here`);
  }

  for (const [key, text] of address) attempt(() => take(key, text));
  let scenarios: readonly Scenario[] = [];
  for (const [whose, part] of parts) {
    if (whose === '') continue;
    attempt(() => {
      const lost = filesOf([part]).find(({ absent }) => absent);
      if (lost)
        throw new InputError(`${show(part.name ?? whose)} was made with ${lost.file}, which a link cannot carry`);
      scenarios = withChoice(model, scenarios, part, part.name);
    });
  }
  const place = scenarios.findIndex((one) => baseline && isSame(one, baseline));
  return [{ ...size, choice: partOf(''), scenarios, baseline: Math.max(0, place) }, problems];
}
