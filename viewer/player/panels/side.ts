import { button, el } from '../../shared/dom.js';
import type { Panel } from '../show.js';

/** The panels beside the board: all of them in a large window, and one at a time behind tabs in a small one. */
export class Side {
  readonly element: HTMLElement;
  private readonly parts: { name: string; tab: HTMLElement; section: HTMLElement }[];

  constructor(panels: readonly Panel[], tabbed: boolean, onChange: () => void) {
    this.parts = panels.map(({ name, element }) => {
      const open = (): void => {
        this.reveal(name);
        onChange();
      };
      const section = el('section', { 'aria-label': name, 'data-panel': name }, el('h2', {}, name), element);
      return { name, tab: button({}, open, name), section };
    });
    const tabs = el('nav', { class: 'tabs', 'aria-label': 'Panels' }, ...this.parts.map(({ tab }) => tab));
    this.element = el('aside', { class: tabbed ? 'tabbed' : '' }, tabs, ...this.parts.map(({ section }) => section));
    this.reveal(panels[0].name);
  }

  reveal(chosen: string): void {
    for (const { name, tab, section } of this.parts) {
      tab.ariaPressed = String(name === chosen);
      section.classList.toggle('front', name === chosen);
    }
  }
}
