import { button, el } from '../shared/dom.js';
import { numberField } from '../shared/field.js';
import type { DataField } from './data-field.js';
import { type Choice, changed, type OwnFile, own, type PageModel } from './model.js';
import { parameterField } from './parameter-field.js';
import { type Entered, SIZE_NAMES, SIZES } from './study-spec.js';
import { errorWith } from './try-files.js';

const readers = READS_DATA ? await import('./data-field.js') : null;

function group(title: string, kind: string, parts: readonly HTMLElement[], ...more: HTMLElement[]): HTMLElement[] {
  if (parts.length === 0) return [];
  return [el('fieldset', {}, el('legend', {}, title), el('div', { class: kind }, ...parts), ...more)];
}

/** The controls of a page. It holds what the reader has entered. */
export class Form {
  readonly element: HTMLFormElement;
  private readonly fields = new Map<string, ReturnType<typeof parameterField>>();
  private readonly files = new Map<string, DataField>();
  /** A button for each of the model's own scenarios. */
  private readonly presets = new Map<string, HTMLElement>();
  /** The latest test run with the reader's files. Resolves to true if it found a fault in one of them. */
  private trial = Promise.resolve(false);

  constructor(
    private readonly model: PageModel,
    public entered: Entered,
    private readonly onChange: () => void,
    actions: HTMLElement,
  ) {
    const { parameters, scenarios, data } = model.outline;
    const set = (name: string, value: Choice['setting'][string]): void =>
      this.choose({ setting: { ...this.entered.choice.setting, [name]: value } });
    for (const name of Object.keys(parameters))
      this.fields.set(
        name,
        parameterField(model, name, (value) => set(name, value)),
      );
    for (const name of Object.keys(scenarios))
      this.presets.set(
        name,
        button({}, () => this.load({ setting: model.scenario(name) }), name),
      );
    for (const name of Object.keys(data))
      if (readers)
        this.files.set(
          name,
          readers.dataField(model, name, (file) => this.swap(name, file)),
        );
    const reset = button({ class: 'link' }, () => this.load({ setting: parameters }), 'Reset');
    const sizes = SIZE_NAMES.map((name) =>
      numberField(SIZES[name][0], entered[name], SIZES[name][1], (value) => this.change({ [name]: value })),
    );
    const [settings, files] = [this.fields, this.files].map((some) => [...some.values()].map(({ element }) => element));
    this.element = el(
      'form',
      { novalidate: '', 'aria-label': 'Settings' },
      ...group('Start from', 'choices', [...this.presets.values()]),
      ...group('Settings', 'stack', settings, reset),
      ...group('Data', 'stack', files),
      ...group('Experiment', 'sizes', sizes),
      actions,
    );
    this.show();
  }

  change(changes: Partial<Entered>): void {
    this.entered = { ...this.entered, ...changes };
    this.markPresets();
    this.onChange();
  }

  /**
   * Resolves when the reader's files have been read and tested. A failed test is repeated, since the settings may have
   * caused the failure.
   */
  async filesTried(): Promise<void> {
    await Promise.all([...this.files.values()].map((field) => field.ready()));
    if (await this.trial) await this.tryFiles();
  }

  private tryFiles(): Promise<boolean> {
    const { choice } = this.entered;
    const present = Object.entries(choice.files).filter(([, { absent }]) => !absent);
    const isWhole = present.length > 0 && present.length === Object.keys(choice.files).length;
    this.trial = (isWhole ? errorWith(this.model, choice) : Promise.resolve('')).then((error) => {
      if (choice.files !== this.entered.choice.files) return false;
      for (const [name, { file }] of present) this.files.get(name)?.blame(error.includes(file) ? error : '');
      return present.some(([, { file }]) => error.includes(file));
    });
    return this.trial;
  }

  /** Puts a choice into the controls. */
  load(choice: Partial<Choice>): void {
    this.choose(choice);
    this.show();
  }

  private choose({ setting = this.entered.choice.setting, files = this.entered.choice.files }: Partial<Choice>): void {
    this.change({ choice: { setting, files } });
  }

  private show(): void {
    const { setting, files } = this.entered.choice;
    for (const [name, field] of this.fields) field.show(setting[name]);
    for (const [name, field] of this.files) field.show(own(files, name));
    this.markPresets();
  }

  private swap(name: string, file: OwnFile | undefined): void {
    const others = Object.entries(this.entered.choice.files).filter(([other]) => other !== name);
    this.choose({ files: Object.fromEntries(file ? [...others, [name, file]] : others) });
    void this.tryFiles();
  }

  private markPresets(): void {
    for (const [name, element] of this.presets)
      element.ariaPressed = String(changed(this.entered.choice.setting, this.model.scenario(name)).length === 0);
  }
}
