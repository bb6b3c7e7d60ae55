import { type Maker, Parts } from '../../src/experiment/report/parts.js';
import { el } from './dom.js';

export const pageMaker: Maker<HTMLElement> = {
  el: (tag, attributes, children) => el(tag as 'div', attributes, ...children),
};

const parts = new Parts(pageMaker);

export const figure = parts.figure.bind(parts);
export const table = parts.table.bind(parts);
export const warning = parts.warning.bind(parts);
export const answer = parts.answer.bind(parts);
