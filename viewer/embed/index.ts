import { onlyKeys, refuse } from '../../src/input/checks.js';
import { replayIn } from '../player/replay.js';
import { el } from '../shared/dom.js';
import styles from '../styles/embedded.css?inline';
import type * as api from './api.js';

/** The replay lives in a shadow root, so that its styles and the page's never meet. */
export const showReplay: typeof api.showReplay = async (element, log, options = {}) => {
  if (!(element instanceof Element)) refuse('showReplay: the element', 'an element of the page', element);
  onlyKeys('showReplay', options, ['time']);
  const holder = el('div', { class: 'sandtable-replay' });
  const shadow = holder.attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  shadow.adoptedStyleSheets = [sheet];
  const replay = await replayIn(shadow, log, options);
  element.append(holder);
  return {
    ...replay,
    destroy() {
      replay.destroy();
      holder.remove();
    },
  };
};
