import type { Setting } from '../../src/model/parameters.js';
import { button, el } from '../shared/dom.js';
import { allRight, numberField } from '../shared/field.js';
import { changed, type OwnFile, own, type PageModel } from './model.js';
import { parameterField } from './parameter-field.js';
import { SIZE_NAMES, SIZES, type StudySpec } from './study-spec.js';

const readers = READS_DATA ? await import('./data-field.js') : null;

/** The controls of a page. It holds the request that they make. */
export class Form {
  readonly element: HTMLFormElement;
  private readonly fields: Map<string, ReturnType<typeof parameterField>>;
  private readonly scenarios: Map<string, HTMLElement>;

  constructor(
    private readonly model: PageModel,
    public request: StudySpec,
    private readonly onChange: () => void,
    onRun: () => void,
    actions: HTMLElement,
  ) {
    const { parameters, scenarios, data } = model.outline;
    this.fields = new Map(
      Object.keys(parameters).map((name) => [
        name,
        parameterField(model, name, (value) => this.set({ [name]: value })),
      ]),
    );
    this.scenarios = new Map(
      Object.keys(scenarios).map((name) => [name, button({}, () => this.load(model.scenario(name)), name)]),
    );
    const reset = button({ class: 'link' }, () => this.load(parameters), 'Reset');
    const files = Object.keys(data).flatMap(
      (name) => readers?.dataField(model, name, own(request.choice.files, name), (file) => this.swap(name, file)) ?? [],
    );
    const sizes = SIZE_NAMES.map((name) =>
      numberField(SIZES[name][0], request[name], SIZES[name][1], (value) => this.change({ [name]: value })),
    );
    const group = (
      title: string,
      kind: string,
      parts: readonly HTMLElement[],
      ...more: HTMLElement[]
    ): HTMLElement[] =>
      parts.length === 0
        ? []
        : [el('fieldset', {}, el('legend', {}, title), el('div', { class: kind }, ...parts), ...more)];
    const settings = [...this.fields.values()].map(({ element }) => element);
    this.element = el(
      'form',
      { novalidate: '', 'aria-label': 'Settings' },
      ...group('Scenarios', 'choices', [...this.scenarios.values()]),
      ...group('Settings', 'stack', settings, reset),
      ...group('Data', 'stack', files),
      ...group('Experiment', 'sizes', sizes),
      actions,
    );
    this.element.addEventListener('submit', (event) => {
      event.preventDefault();
      if (allRight(this.element)) onRun();
    });
    this.show(request.choice.setting);
  }

  change(changes: Partial<StudySpec>): void {
    this.request = { ...this.request, ...changes };
    this.markScenarios();
    this.onChange();
  }

  private load(setting: Setting): void {
    this.show(setting);
    this.set(setting);
  }

  private show(setting: Setting): void {
    for (const [name, field] of this.fields) field.show(setting[name]);
    this.markScenarios();
  }

  private set(values: Setting): void {
    const { choice } = this.request;
    this.change({ choice: { ...choice, setting: { ...choice.setting, ...values } } });
  }

  private swap(name: string, file: OwnFile | undefined): void {
    const { choice } = this.request;
    const others = Object.entries(choice.files).filter(([other]) => other !== name);
    this.change({ choice: { ...choice, files: Object.fromEntries(file ? [...others, [name, file]] : others) } });
  }

  private markScenarios(): void {
    for (const [name, element] of this.scenarios)
      element.ariaPressed = String(changed(this.request.choice.setting, this.model.scenario(name)).length === 0);
  }
}
