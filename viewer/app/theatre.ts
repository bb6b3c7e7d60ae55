import type { AnyLog } from '../../src/catalogue.js';
import type { SimulationResult } from '../../src/log/simulation-log.js';
import { replayIn } from '../player/replay.js';
import { button, el } from '../shared/dom.js';

/**
 * Shows a run in place of a page, until its own Back or the browser's is pressed. Resolves when the page is there
 * again.
 */
export async function showRun(page: HTMLElement, log: AnyLog, title: string): Promise<void> {
  const back = button({ title: 'Back to the results' }, () => history.back(), 'Back');
  const { error } = log.events[log.events.length - 1] as SimulationResult;
  const words = error === undefined ? { title } : { title: `${title}, which fails`, subtitle: `At its end: ${error}` };
  const stage = el('div');
  const replay = await replayIn(stage, log, { exits: [back], words });
  const scrolled = scrollY;
  history.pushState(history.state, '');
  page.hidden = true;
  page.after(stage);
  (stage.firstChild as HTMLElement).focus();
  await new Promise((resolve) => addEventListener('popstate', resolve, { once: true }));
  replay.destroy();
  stage.remove();
  page.hidden = false;
  scrollTo(0, scrolled);
}
