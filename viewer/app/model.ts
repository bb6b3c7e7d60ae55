import type { AppContent } from '../../src/experiment/app-content.js';
import { InputError } from '../../src/input/input-error.js';
import { counted } from '../../src/input/show.js';
import type { DataFile } from '../../src/model/data/data-file.js';
import { labelOf } from '../../src/model/labels.js';
import type { Outline } from '../../src/model/model.js';
import { parametersOf, type Setting, sameValue, type Value, valueText } from '../../src/model/parameters.js';
import { checkWithin, isChoice, type ParameterRange } from '../../src/model/ranges.js';

/** A data file that the reader supplied. It is `absent` if a link named it but this browser lacks its contents. */
export interface OwnFile extends DataFile {
  readonly absent?: true;
  /** Whether the reader changed the options for reading the file. No command can then reproduce the results. */
  readonly hasOwnOptions?: boolean;
}

/** What a reader has chosen to try: a value for every parameter, and any data of their own. */
export interface Choice {
  readonly setting: Setting;
  readonly files: Readonly<Record<string, OwnFile>>;
}

export function own<Item>(record: Readonly<Record<string, Item>> | undefined, name: string): Item | undefined {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}

/** The model that a page shows, with its labels and the checks on its parameters. */
export class PageModel {
  readonly outline: Outline;
  readonly title: string;
  /** The model's file name without its extension, which begins the names of downloads. */
  readonly stem: string;

  constructor(readonly content: AppContent) {
    const { outline, numeric, file } = content;
    const kinds = Object.fromEntries(numeric.map((name) => [name, Array.isArray(outline.parameters[name]) ? [0] : 0]));
    const revived = (setting: Setting): Setting => parametersOf(setting, kinds);
    const scenarios = Object.entries(outline.scenarios).map(([name, changes]) => [name, revived(changes)]);
    this.outline = { ...outline, parameters: revived(outline.parameters), scenarios: Object.fromEntries(scenarios) };
    this.title = outline.title || file;
    this.stem = file.replace(/\.\w+$/, '');
  }

  readonly label = (name: string): string => labelOf(this.outline, name);

  range(name: string): ParameterRange | undefined {
    return own(this.outline.ranges, name);
  }

  /** Throws an InputError for a value that is out of its range. */
  checked(name: string, value: Value): Value {
    const range = this.range(name);
    if (range) checkWithin(`${typeof value === 'object' ? 'Each item of ' : ''}${this.label(name)}`, value, range);
    return value;
  }

  /** Throws an InputError for a list of numbers with too few items or too many, such as a rota that lacks a shift. */
  checkLength(name: string, value: Value): Value {
    const { parameters, scenarios } = this.outline;
    const range = this.range(name) ?? {};
    if (typeof value !== 'object' || typeof [parameters[name]].flat()[0] !== 'number' || isChoice(range)) return value;
    const lengths = [parameters, ...Object.values(scenarios)].flatMap(
      (one) => (own(one, name) as unknown[])?.length ?? [],
    );
    const isGiven = range.minItems !== undefined || range.maxItems !== undefined;
    const { minItems = isGiven ? 1 : Math.min(...lengths), maxItems = isGiven ? Infinity : Math.max(...lengths) } =
      range;
    if (value.length >= minItems && value.length <= maxItems) return value;
    const wanted = minItems === maxItems ? '' : maxItems < Infinity ? `${minItems} to ` : 'at least ';
    throw new InputError(
      `${this.label(name)} needs ${wanted}${counted(maxItems < Infinity ? maxItems : minItems, 'number')}, but has ${value.length}`,
    );
  }

  scenario(name: string): Setting {
    return { ...this.outline.parameters, ...this.outline.scenarios[name] };
  }

  /** The first scenario that has all these values. */
  scenarioOf(setting: Setting): string | undefined {
    return Object.keys(this.outline.scenarios).find((name) => changed(setting, this.scenario(name)).length === 0);
  }

  /** A choice in words: by the name of one of the model's scenarios, or by what sets it apart from the defaults. */
  describe(choice: Choice, byName = true): string {
    const scenario = byName ? this.scenarioOf(choice.setting) : undefined;
    const values = changed(choice.setting, this.outline.parameters).map(
      (name) => `${this.label(name)} ${valueText(choice.setting[name]) || '""'}`,
    );
    const files = Object.values(choice.files).map(({ file }) => `your ${file}`);
    return [...(scenario === undefined ? values : [scenario]), ...files].join(', ') || 'the defaults';
  }
}

/** The names of the parameters whose values differ. */
export function changed(setting: Setting, from: Setting): string[] {
  return Object.keys(setting).filter((name) => !sameValue(setting[name], from[name]));
}

export function changedFiles({ files }: Choice, other: Choice): string[] {
  const names = new Set([...Object.keys(files), ...Object.keys(other.files)]);
  return [...names].filter((name) => own(files, name)?.hash !== own(other.files, name)?.hash);
}

export function isSame(one: Choice, other: Choice): boolean {
  return changed(one.setting, other.setting).length + changedFiles(one, other).length === 0;
}
