import { button, el } from '../shared/dom.js';

/** Panes of which one is shown at a time. */
export class Tabs<Name extends string> {
  readonly element: HTMLElement;
  private readonly parts: { name: Name; tab: HTMLElement; section: HTMLElement }[];

  constructor(
    panes: Readonly<Record<Name, HTMLElement>>,
    private readonly onChange: (name: Name) => void,
  ) {
    this.parts = (Object.keys(panes) as Name[]).map((name) => ({
      name,
      tab: button({}, () => this.show(name), name),
      section: el('section', { 'aria-label': name }, panes[name]),
    }));
    const tabs = el('nav', { class: 'choices', 'aria-label': 'Panes' }, ...this.parts.map(({ tab }) => tab));
    this.element = el('div', { class: 'panes' }, tabs, ...this.parts.map(({ section }) => section));
    this.show(this.parts[0].name);
  }

  show(chosen: Name): void {
    for (const { name, tab, section } of this.parts) {
      tab.ariaPressed = String(name === chosen);
      section.hidden = name !== chosen;
    }
    this.onChange(chosen);
  }
}
