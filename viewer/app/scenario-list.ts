import { button, el, setText } from '../shared/dom.js';
import { type Choice, isSame, type PageModel } from './model.js';
import { LONGEST_NAME, type StudySpec, withChoice, without } from './study-spec.js';

export interface ScenarioActions {
  change(changes: Partial<StudySpec>): void;
  /** Puts a scenario's settings into the controls. */
  load(choice: Choice): void;
}

function nameBox(spec: () => StudySpec, nth: number, { change }: ScenarioActions): HTMLInputElement {
  const box = el('input', {
    id: `name-${nth}`,
    class: 'scenario-name',
    'aria-label': `Name of scenario ${nth + 1}`,
    maxlength: LONGEST_NAME,
    autocomplete: 'off',
  });
  box.value = spec().scenarios[nth].name;
  box.addEventListener('change', () => {
    const [{ scenarios }, name] = [spec(), box.value.trim()];
    const isFree = name !== '' && scenarios.every((other, at) => at === nth || other.name !== name);
    box.setCustomValidity(isFree ? '' : 'Give each scenario a name of its own.');
    box.ariaInvalid = String(!isFree);
    if (box.reportValidity()) change({ scenarios: scenarios.with(nth, { ...scenarios[nth], name }) });
  });
  return box;
}

/** The scenarios so far, each to name, to load, to remove or to make the baseline. */
export function scenarioList(model: PageModel, spec: () => StudySpec, actions: ScenarioActions): HTMLElement[] {
  const { scenarios, baseline } = spec();
  if (scenarios.length === 0) return [];
  const rows = scenarios.map((scenario, nth) => {
    const pick = el('input', {
      id: `baseline-${nth}`,
      type: 'radio',
      name: 'baseline',
      'aria-label': `Make scenario ${nth + 1} the baseline`,
    });
    pick.checked = nth === baseline;
    pick.addEventListener('change', () => actions.change({ baseline: nth }));
    const words = model.describe(scenario, false);
    const [box, spelt] = [nameBox(spec, nth, actions), el('span', { class: 'dim' })];
    const row = el(
      'li',
      {},
      box,
      spelt,
      el('label', {}, pick, ' baseline'),
      button(
        { class: 'link', 'aria-label': `Load scenario ${nth + 1}`, title: 'Put its settings into the controls' },
        () => actions.load(scenario),
        'Load',
      ),
      button(
        { id: `remove-${nth}`, class: 'link', 'aria-label': `Remove scenario ${nth + 1}` },
        () => actions.change(without(spec(), nth)),
        'Remove',
      ),
    );
    const spell = (): void => {
      setText(spelt, words === box.value ? '' : words);
      // For printing, where an input box would cut a long name short.
      row.dataset.name = box.value;
    };
    box.addEventListener('input', spell);
    spell();
    return row;
  });
  const defaults = { setting: model.outline.parameters, files: scenarios[0].files };
  const compare = (): void => actions.change({ scenarios: withChoice(model, spec().scenarios, defaults), baseline: 1 });
  const hint = el(
    'p',
    { class: 'dim hint' },
    'To see whether a change helps, change a setting and press Run. ',
    isSame(scenarios[0], defaults) ? '' : button({ class: 'link' }, compare, 'Compare with the defaults'),
  );
  return [el('h2', {}, 'Your scenarios'), el('ol', {}, ...rows), ...(scenarios.length === 1 ? [hint] : [])];
}
