import type { AppContent, AppNews } from '../../src/experiment/app-content.js';
import { messageOf } from '../../src/input/show.js';
import { addressFields, setAddress } from '../player/playback/address.js';
import { button, el, setText } from '../shared/dom.js';
import { unpack } from '../shared/payload.js';
import { ask, isServed, quit } from '../shared/server.js';
import { App } from './app.js';
import { PageModel } from './model.js';
import { type PageNews, type Stored, type Work, WorkStore, workIn } from './saved-work.js';

const POLL_MS = 100;
const SLOW_MS = 3000;
const NO_WORK: Work = { address: '', files: [] };

const root = document.getElementById('app') as HTMLElement;
const fromServer = el('p', { class: 'problem from-server', role: 'alert' });
let model: PageModel;
let app: App | null = null;

async function end(): Promise<void> {
  app?.destroy();
  app = null;
  root.replaceChildren(await quit('app'));
}

async function startAgain(): Promise<void> {
  if (!confirm('Forget your scenarios and your files on this page?')) return;
  app?.destroy();
  await store.clear();
  setAddress(new URLSearchParams());
  open(NO_WORK);
}

/** Links to the work of other tabs and earlier visits. */
function earlierWork(others: readonly Stored[]): HTMLElement[] {
  const links = others.map(({ address, time, names }) =>
    el('li', {}, el('a', { href: `#${address}` }, new Date(time).toLocaleString()), ` ${names.join('; ')}`),
  );
  return links.length > 0
    ? [el('details', { class: 'earlier' }, el('summary', {}, 'Your earlier work on this page'), el('ul', {}, ...links))]
    : [];
}

function open(work: Work, others: readonly Stored[] = []): App {
  app?.destroy();
  const tools = [
    button({}, startAgain, 'Start again'),
    ...(isServed ? [button({ title: 'End the command' }, end, 'Quit')] : []),
  ];
  app = new App(model, tools, earlierWork(others), work, (latest, names) => store.save(model.content, latest, names));
  root.replaceChildren(fromServer, app.element);
  return app;
}

/** Builds the page from its address, with the files and the result that the browser or a saved copy has. */
async function openAddress(): Promise<void> {
  const sent = workIn(first) ?? NO_WORK;
  const { work = sent, others } = await store.load(model.content, String(addressFields()));
  const { address, files, result } = work;
  open(
    { address, files: [...files, ...sent.files, ...(app?.work.files ?? [])], result: result ?? sent.result },
    others,
  );
}

/** Polls the server, and reloads the model whenever its file is saved. Any result that was shown is computed again. */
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
    const { used, work } = app;
    model = new PageModel(news.content);
    const next = open({ ...work, result: undefined });
    if (used) next.rerun();
  }
  void follow(news);
}

const first = await unpack<PageNews>();
const store = new WorkStore(first);
model = new PageModel(first.content as AppContent);
await openAddress();
addEventListener('hashchange', () => app && openAddress());
if (isServed) void follow(first);
