import type { EventLog } from '../../src/log/event-log.js';
import type { SimulationResult } from '../../src/log/simulation-log.js';
import { Player } from '../player/player.js';
import type { Host, Show } from '../player/show.js';
import { button } from '../shared/dom.js';

/** Shows a run in place of a page, until its own Back or the browser's is pressed. Resolves when the page is there again. */
export async function showRun(
  page: HTMLElement,
  log: EventLog,
  makeShow: (host: Host) => Show,
  title: string,
): Promise<void> {
  const back = button({ title: 'Back to the results' }, () => history.back(), 'Back');
  const { error } = log.events[log.events.length - 1] as SimulationResult;
  const words = error === undefined ? { title } : { title: `${title}, which fails`, subtitle: `At its end: ${error}` };
  const player = new Player(log, (host) => ({ ...makeShow(host), ...words }), [back], true);
  const scrolled = scrollY;
  history.pushState(history.state, '');
  page.hidden = true;
  page.after(player.element);
  player.element.focus();
  await new Promise((resolve) => addEventListener('popstate', resolve, { once: true }));
  player.destroy();
  player.element.remove();
  page.hidden = false;
  scrollTo(0, scrolled);
}
