import type { AppContent, AppNews } from '../../src/experiment/app-content.js';
import { messageOf } from '../../src/input/show.js';
import { button, el, setText } from '../shared/dom.js';
import { unpack } from '../shared/payload.js';
import { ask, isServed, quit } from '../shared/server.js';
import { App } from './app.js';
import { PageModel } from './model.js';

const POLL_MS = 400;
const SLOW_MS = 3000;

const root = document.getElementById('app') as HTMLElement;
const fromServer = el('p', { class: 'problem from-server', role: 'alert' });
let model: PageModel;
let app: App | null = null;

async function end(): Promise<void> {
  app?.destroy();
  app = null;
  root.replaceChildren(await quit('app'));
}

/** Builds the page anew from its address. The reader's own files are kept. */
function open(): App {
  const before = app;
  before?.destroy();
  app = new App(model, isServed ? [button({ title: 'End the command' }, end, 'Quit')] : [], before?.request);
  root.replaceChildren(fromServer, app.element);
  return app;
}

/** Takes in each save of the model. A result that was shown is made again. */
async function follow({ version, problem }: AppNews): Promise<void> {
  setText(fromServer, problem === undefined ? '' : `${problem}\nThe page has the model as it was before.`);
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  if (app === null) return;
  const slow = setTimeout(() => setText(fromServer, 'The model has been saved, and is still loading…'), SLOW_MS);
  const news: AppNews | undefined = await ask('/news', version).then(
    (response) => response?.json(),
    (error) => ({ version, problem: messageOf(error) }),
  );
  clearTimeout(slow);
  if (app === null) return;
  if (news === undefined) return setText(fromServer, 'The command has ended, so this page no longer follows the file.');
  if (news.content) {
    await app.back();
    const { used } = app;
    app.saveAddress();
    model = new PageModel(news.content);
    const next = open();
    if (used) next.submit();
  }
  void follow(news);
}

const first = await unpack<AppNews>();
model = new PageModel(first.content as AppContent);
open();
addEventListener('hashchange', () => app && open());
if (isServed) void follow(first);
