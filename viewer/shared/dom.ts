import { InputError } from '../../src/input/input-error.js';
import { byteSize } from '../../src/input/show.js';

type Child = Node | string;
type Attributes = Record<string, string | number>;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Makes an element. Strings become text nodes, so a log's text can never become markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function button(attributes: Attributes, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const element = el('button', { type: 'button', ...attributes }, ...children);
  element.addEventListener('click', onClick);
  return element;
}

/** A button that stays pressed. */
export function toggle(label: string, title: string, onChange: (on: boolean) => void): HTMLButtonElement {
  const element: HTMLButtonElement = button(
    { 'aria-pressed': 'false', title },
    () => {
      element.ariaPressed = String(element.ariaPressed !== 'true');
      onChange(element.ariaPressed === 'true');
    },
    label,
  );
  return element;
}

/** Touches the page only when the text differs, which spares layout and screen readers. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function download(name: string, content: string | Blob): void {
  const href = URL.createObjectURL(typeof content === 'string' ? new Blob([content], { type: 'text/plain' }) : content);
  el('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Opens the browser's file dialog. */
export function chooseFile(onChoice: (file: File) => void): void {
  const picker = el('input', { type: 'file' });
  picker.addEventListener('change', () => picker.files?.[0] && onChoice(picker.files[0]));
  picker.click();
}

/** The bytes of a chosen file. Refuses one of more than `limit`. */
export async function bytesOf(file: File, what: string, limit: number): Promise<Uint8Array> {
  if (file.size > limit) throw new InputError(`${what} is at most ${byteSize(limit)}`, { file: file.name });
  return new Uint8Array(await file.arrayBuffer());
}

/** Makes a list of buttons, each with a tabindex of -1, one stop for Tab. The up and down arrows move within it. */
export function oneTabStop(list: HTMLElement): void {
  const rows = (): HTMLElement[] => [...list.querySelectorAll<HTMLElement>('button:not([hidden])')];
  list.tabIndex = 0;
  list.addEventListener('keydown', (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step === undefined) return;
    const all = rows();
    all[Math.max(0, all.indexOf(event.target as HTMLElement) + step)]?.focus();
    event.preventDefault();
  });
}

export function searchBox(label: string, onChange: (words: string) => void): HTMLInputElement {
  const box = el('input', { type: 'search', placeholder: label, 'aria-label': label });
  box.addEventListener('input', () => onChange(box.value.trim().toLowerCase()));
  return box;
}

/** Whether a text has the words, which are in lower case. "patient 1" does not find "patient 12". */
export function mentions(text: string, words: string): boolean {
  const lower = text.toLowerCase();
  for (let at = lower.indexOf(words); at >= 0; at = lower.indexOf(words, at + 1))
    if (!/\d\d/.test(words.slice(-1) + lower.charAt(at + words.length))) return true;
  return false;
}

/** The element that has the focus, even inside a shadow root. */
export function focusedElement(): Element | null {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused;
}

/** Scrolls a list until one of its parts is in view. Unlike `scrollIntoView`, it never scrolls the page around it. */
export function scrollWithin(list: Element, part: Element | null | undefined): void {
  if (!part) return;
  const [outer, inner] = [list.getBoundingClientRect(), part.getBoundingClientRect()];
  list.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
}
