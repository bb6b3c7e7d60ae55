import { type AnyLog, readAnyLog } from '../src/catalogue.js';
import { InputError } from '../src/input/input-error.js';
import { byteSize, messageOf } from '../src/input/show.js';
import { decodeText } from '../src/input/text.js';
import { MAX_LOG_BYTES } from '../src/log/event-log.js';
import { button, el } from './dom.js';
import { Player } from './player.js';
import { openShow } from './shows/index.js';
import { startPage } from './start-page.js';

/** What the command line puts into the page. Only a served page has a token. */
const payload: { log?: string; quitToken?: string } = JSON.parse(
  document.getElementById('payload')?.textContent ?? '{}',
);
const root = document.getElementById('app') as HTMLElement;
let player: Player | null = null;

function replacePage(page: HTMLElement, next: Player | null = null): void {
  player?.destroy();
  player = next;
  root.replaceChildren(page);
}

function forgetTime(): void {
  history.replaceState(null, '', location.href.split('#')[0]);
}

async function quit(): Promise<void> {
  const { quitToken } = payload;
  const advice = quitToken ? 'Your terminal has control again. You can close this tab.' : 'You can close this tab.';
  replacePage(el('main', { class: 'closed' }, el('h1', {}, 'The viewer has ended'), el('p', {}, advice)));
  // The server may be gone already, after Ctrl-C; then there is nobody left to tell.
  if (quitToken) await fetch('/quit', { method: 'POST', headers: { 'x-quit-token': quitToken } }).catch(() => {});
}

const quitButton = (): HTMLElement => button({ class: 'quit', title: 'End the viewer' }, quit, 'Quit');

function showStart(problem?: string): void {
  document.title = 'Sandtable';
  replacePage(startPage({ open, show: (log) => present(() => log) }, quitButton(), problem));
  forgetTime();
}

/** Shows a log, or else the start page with what is wrong with it. */
async function present(read: () => AnyLog | Promise<AnyLog>): Promise<void> {
  try {
    replacePage(el('main', { class: 'closed' }, el('p', {}, 'Loading…')));
    const log = await read();
    const another = button({ title: 'Open another log, or play a new game' }, () => showStart(), 'New');
    const next = new Player(log, await openShow(log), [another, quitButton()]);
    replacePage(next.element, next);
  } catch (error) {
    showStart(messageOf(error));
  }
}

function open(file: File): void {
  forgetTime();
  present(async () => {
    if (file.size > MAX_LOG_BYTES)
      throw new InputError(`a log is at most ${byteSize(MAX_LOG_BYTES)}`, { file: file.name });
    return readAnyLog(decodeText(new Uint8Array(await file.arrayBuffer())), file.name);
  });
}

addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  if (file) open(file);
});

const { log } = payload;
if (log === undefined) showStart();
else present(() => readAnyLog(log));
