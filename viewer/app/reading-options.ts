import { checkDataOptions, type DataOptions } from '../../src/model/data/options.js';
import { el } from '../shared/dom.js';
import { Field } from '../shared/field.js';

type Name = Exclude<keyof DataOptions, 'columns'>;
type Choices = readonly (readonly [value: unknown, words: string])[];

const LABELS: Readonly<Record<Name, string>> = {
  sheet: 'Sheet',
  header: 'Headings',
  decimal: 'Decimal mark',
  dates: 'Dates',
  durations: 'A time like 03:25',
  zone: 'Time zone',
  totals: 'Totals',
  start: 'First day',
};

const CHOICES: Readonly<Partial<Record<Name, Choices>>> = {
  header: [[false, 'None'], ...Array.from({ length: 50 }, (_, nth) => [nth + 1, `On line ${nth + 1}`] as const)],
  decimal: [
    ['.', 'Point: 1.5'],
    [',', 'Comma: 1,5'],
  ],
  dates: [
    ['dmy', 'Day first'],
    ['mdy', 'Month first'],
    ['ymd', 'Year first'],
    [false, 'All on one day'],
  ],
  durations: [
    ['mm:ss', 'Minutes and seconds'],
    ['hh:mm', 'Hours and minutes'],
  ],
  zone: ['UTC', ...Intl.supportedValuesOf('timeZone')].map((zone) => [zone, zone] as const),
  totals: [[false, 'No row is a total']],
};

const OPTION = /the option (\w+)(?::.*? \(in fit or discover, --\w+\))?/g;

/** Rewrites a message about a file, so that it names the page's controls in place of the model's data options. */
export const inReadersWords = (message: string): string =>
  message.replace(OPTION, (all, name: Name) => (LABELS[name] ? `the choice "${LABELS[name]}" below` : all));

/** The controls for how to read a reader's file, such as its date order and decimal mark. */
export class ReadingOptions {
  readonly element = el('details', { class: 'reading', hidden: '' }, el('summary', {}, 'How to read it'), el('div'));
  options: DataOptions = {};

  constructor(private readonly onChange: () => void) {}

  /** Starts from these options. */
  reset(options: DataOptions): void {
    this.options = options;
    this.element.open = false;
    this.draw([]);
  }

  /**
   * Opens the controls if an error message names one of them. `sheets` lists a workbook's sheets, if it has several.
   */
  offerFor(message: string, sheets?: readonly string[]): void {
    if (sheets) this.draw(sheets);
    this.element.open ||= inReadersWords(message) !== message;
  }

  private draw(sheets: readonly string[]): void {
    const choices = { ...CHOICES, sheet: sheets.map((sheet) => [sheet, sheet] as const) };
    const names = (Object.keys(LABELS) as Name[]).filter((name) => choices[name]?.length !== 0);
    const fields = names.map((name) => this.field(name, choices[name]));
    this.element.lastChild?.replaceWith(el('div', { class: 'sizes' }, ...fields));
  }

  /** A menu of the choices, or without any a box for a date. */
  private field(name: Name, choices: Choices | undefined): HTMLElement {
    const menu =
      choices &&
      el('select', {}, ...['Automatic', ...choices.map(([, words]) => words)].map((words) => el('option', {}, words)));
    const input =
      menu ?? Object.assign(el('input', { type: 'date' }), { value: this.options.start?.slice(0, 10) ?? '' });
    if (menu) menu.selectedIndex = choices.findIndex(([value]) => value === this.options[name]) + 1;
    input.addEventListener('change', () => {
      const value = menu ? choices[menu.selectedIndex - 1]?.[0] : input.value || undefined;
      this.options = checkDataOptions('', { ...this.options, [name]: value });
      this.onChange();
    });
    return new Field(LABELS[name], input).element;
  }
}
