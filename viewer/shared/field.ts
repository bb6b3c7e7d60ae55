import { messageOf } from '../../src/input/show.js';
import { el } from './dom.js';
import { numberBox, numberIn } from './number-box.js';

let count = 0;

/** A labelled control that checks what is put into it, and says under it what is wrong. */
export class Field {
  readonly element: HTMLElement;
  private readonly note = el('p', { class: 'wrong', id: `note-${++count}`, 'aria-live': 'polite' });

  /** The label is that of `input`. `parts` are all that is shown, if there is more. */
  constructor(
    label: string,
    private readonly input: HTMLElement,
    parts: readonly HTMLElement[] = [input],
  ) {
    input.id = `field-${count}`;
    input.setAttribute('aria-describedby', this.note.id);
    const row = el('div', { class: 'inputs' }, ...parts);
    this.element = el('div', { class: 'field' }, el('label', { for: input.id }, label), row, this.note);
  }

  /** Runs `take`, and shows what it throws. */
  check(take: () => void): void {
    try {
      take();
      this.say('');
    } catch (error) {
      this.say(messageOf(error));
    }
  }

  /**
   * Gives `onChange` each value that is typed. On the way to a wrong value, right ones are typed too, as 2 is for 20.
   * So when `read` throws, `onChange` gets the value from before the typing. Returns a way to say that this has changed.
   */
  follow<Value>(first: Value, read: () => Value, onChange: (value: Value) => void): (value: Value) => void {
    let [settled, latest] = [first, first];
    this.element.addEventListener('input', () => {
      latest = settled;
      this.check(() => {
        latest = read();
      });
      onChange(latest);
    });
    this.element.addEventListener('change', () => {
      settled = latest;
    });
    return (value) => {
      [settled, latest] = [value, value];
    };
  }

  say(problem: string): void {
    this.note.textContent = problem;
    this.input.ariaInvalid = String(problem !== '');
  }
}

/** Moves the focus to the first field that is wrong, and tells whether there is none. */
export function allRight(within: HTMLElement): boolean {
  const wrong = within.querySelector<HTMLElement>('[aria-invalid=true]');
  wrong?.focus();
  return wrong === null;
}

/** A small box for a number. `check` throws if it will not do. */
export function numberField(
  label: string,
  value: number,
  check: (value: unknown) => number,
  onChange: (value: number) => void,
): HTMLElement {
  const input = Object.assign(numberBox(), { value });
  const field = new Field(label, input);
  field.follow(value, () => check(numberIn(input)), onChange);
  return field.element;
}
