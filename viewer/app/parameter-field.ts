import { flagText, oneValue } from '../../src/experiment/text-values.js';
import { refuse } from '../../src/input/checks.js';
import { InputError } from '../../src/input/input-error.js';
import { show } from '../../src/input/show.js';
import type { Value } from '../../src/model/parameters.js';
import { isChoice } from '../../src/model/ranges.js';
import { el } from '../shared/dom.js';
import { Field } from '../shared/field.js';
import { type Bounds, numberBox, numberIn } from '../shared/number-box.js';
import type { PageModel } from './model.js';

/** One kind of control. `read` throws if the control does not hold a valid value. */
interface Control {
  readonly input: HTMLElement;
  readonly parts?: readonly HTMLElement[];
  read(): Value;
  show(value: Value): void;
}

function tick(): Control {
  const input = el('input', { type: 'checkbox' });
  return { input, read: () => input.checked, show: (value) => Object.assign(input, { checked: value }) };
}

function menu(choices: readonly string[]): Control {
  const input = el('select', {}, ...choices.map((choice) => el('option', {}, choice)));
  const show = (value: Value): unknown => Object.assign(input, { selectedIndex: choices.indexOf(String(value)) });
  return { input, read: () => choices[input.selectedIndex], show };
}

function text(usual: string): Control {
  const input = usual.includes('\n') ? el('textarea', { rows: 3 }) : el('input');
  return { input, read: () => input.value, show: (value) => Object.assign(input, { value }) };
}

/** Parses the numbers typed into a list box. If semicolons or spaces separate them, a comma is a decimal mark. */
function numbersIn(label: string, typed: string): number[] {
  const text = typed.replace(/^\s*\[?\s*|[\s,;]*\]?\s*$/g, '');
  const commasPart = !text.includes(';') && (/,\s|\s,/.test(text) || !/\s/.test(text));
  const isMixed = /\d,\d/.test(text) && /\s/.test(text);
  if (commasPart && (isMixed || /^[^,.]*\d,\d[^,.]*$|\d,0\d/.test(text)))
    throw new InputError(
      `${show(typed)} could be read in two ways; write a space after each comma between items, and a point for decimals`,
    );
  const items = text === '' ? [] : text.split(commasPart ? ',' : /\s*;\s*|\s+/);
  return items.map((value) => {
    const number = numberIn({ value });
    return typeof number === 'number' ? number : refuse(`Each item of ${label}`, 'a number', value.trim());
  });
}

/** The control for a list. A list of texts is typed as for `--set`. */
function list(label: string, usual: Value): Control {
  const input = el('input', { autocomplete: 'off', title: 'A list, with commas' });
  const items = (value: Value): string =>
    [value]
      .flat()
      .map((item) => flagText([item as string]).slice(1, -1))
      .join(', ');
  return {
    input,
    read: () =>
      typeof [usual].flat()[0] === 'number' ? numbersIn(label, input.value) : oneValue(label, input.value, usual),
    show: (value) => Object.assign(input, { value: items(value) }),
  };
}

/** A round step that gives a slider 100 to 1,000 positions. It is a whole number if the bounds and the default are. */
function stepFor(min: number, max: number, usual: number): number {
  const fine = Number(`1e${Math.floor(Math.log10(max - min)) - 2}`);
  return [min, max, usual].every(Number.isInteger) && max - min > 1 ? Math.max(1, fine) : fine;
}

function number(label: string, usual: number, { min, max, step }: Bounds): Control {
  const bounded = min !== undefined && max !== undefined;
  const usualStep = Number.isInteger(usual) || !Number.isFinite(usual) ? 1 : stepFor(0, 10 * Math.abs(usual), usual);
  const stride = step ?? (bounded ? stepFor(min, max, usual) : usualStep);
  const input = numberBox({ min, max, step: stride });
  const show = (value: Value): unknown => Object.assign(input, { value });
  const read = (): Value => {
    const value = numberIn(input);
    return typeof value === 'number' ? value : refuse(label, 'a number', value);
  };
  if (!bounded) return { input, read, show };

  const slider = el('input', { type: 'range', min, max, step: stride });
  slider.ariaLabel = `${label}, slider`;
  slider.addEventListener('input', () => show(slider.valueAsNumber));
  const showBoth = (value: Value): unknown => [show(value), Object.assign(slider, { value })];
  const readBoth = (): Value => {
    const value = read();
    slider.value = String(value);
    return value;
  };
  return { input, parts: [slider, input], read: readBoth, show: showBoth };
}

function controlFor(model: PageModel, name: string): Control {
  const [usual, label, range = {}] = [model.outline.parameters[name], model.label(name), model.range(name)];
  if (typeof usual === 'boolean') return tick();
  if (typeof usual === 'object') return list(label, usual);
  if (isChoice(range)) return menu(range);
  return typeof usual === 'string' ? text(usual) : number(label, usual, range);
}

/** The control that suits a parameter's default and range. `onChange` is called only with valid values. */
export function parameterField(
  model: PageModel,
  name: string,
  onChange: (value: Value) => void,
): { element: HTMLElement; show(value: Value): void } {
  const { input, parts, read, show } = controlFor(model, name);
  const field = new Field(model.label(name), input, parts);
  const settle = field.follow(
    model.outline.parameters[name],
    () => model.checkLength(name, model.checked(name, read())),
    onChange,
  );
  return { element: field.element, show: (value) => field.check(() => [show(value), settle(value)]) };
}
