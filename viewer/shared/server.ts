import { el } from './dom.js';
import { payload } from './payload.js';

export const isServed = payload.quitToken !== undefined;

/** Asks the command that serves this page. Null means that it has ended. Rejects with its message if it refuses. */
export async function ask(route: string, body: unknown = null): Promise<Response | null> {
  const headers = { 'x-quit-token': payload.quitToken ?? '' };
  const response = await fetch(route, { method: 'POST', headers, body: JSON.stringify(body) }).catch(() => null);
  // A later command on the same port does not know this page.
  if (response === null || response.status === 403 || response.status === 404) return null;
  if (!response.ok) throw new Error((await response.text()) || 'it is too large');
  return response;
}

/** Ends the command, if there is one, and gives the page that says so. */
export async function quit(name: string): Promise<HTMLElement> {
  const [headline, news] = !isServed
    ? [`The ${name} has ended`, '']
    : (await ask('/quit'))
      ? [`The ${name} has ended`, 'Your terminal has control again.']
      : [`This ${name} had already ended`, 'Nothing has changed in your terminal.'];
  return el('main', { class: 'closed' }, el('h1', {}, headline), el('p', {}, `${news} You can close this tab.`));
}
