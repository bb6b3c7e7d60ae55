import { button, el } from '../../shared/dom.js';
import type { Show } from '../show.js';
import { TRANSPORT_SHORTCUTS } from './transport.js';

export function helpDialog({ shortcuts, marks }: Show): HTMLDialogElement {
  const keys = [...TRANSPORT_SHORTCUTS, ...shortcuts, ['?', 'This help']];
  const rows = keys.flatMap(([key, effect]) => [el('dt', {}, el('kbd', {}, key)), el('dd', {}, effect)]);
  const ticks = marks.flatMap(({ colour, label }) => [
    el('dt', { style: `color: ${colour}` }, '▮'),
    el('dd', {}, `On the timeline: ${label}`),
  ]);
  const dialog: HTMLDialogElement = el(
    'dialog',
    { 'aria-label': 'Help' },
    el('h2', {}, 'Keys and marks'),
    el('dl', {}, ...rows, ...ticks),
    button({}, () => dialog.close(), 'Close'),
  );
  return dialog;
}
