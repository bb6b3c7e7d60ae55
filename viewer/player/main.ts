import { type AnyLog, readAnyLog } from '../../src/catalogue.js';
import { decodeText } from '../../src/input/decode-text.js';
import { messageOf } from '../../src/input/show.js';
import { formatLog, MAX_LOG_BYTES } from '../../src/log/event-log.js';
import { unpackLog } from '../../src/log/packed.js';
import type { Replay } from '../embed/api.js';
import { button, bytesOf, download, el } from '../shared/dom.js';
import { payload, unpack } from '../shared/payload.js';
import { quit } from '../shared/server.js';
import { addressFields, setAddress } from './playback/address.js';
import { play, type Recipe } from './recipe.js';
import { replayIn } from './replay.js';
import { startPage } from './start-page.js';

const root = document.getElementById('app') as HTMLElement;
let player: Replay | null = null;
let shownLog = '';
/** The address of a file that was open before a reload. */
let lost: URLSearchParams | null = null;

function replacePage(page: HTMLElement, next: Replay | null = null): void {
  player?.destroy();
  player = next;
  root.replaceChildren(page);
}

/** The part of an address that says which log is shown. */
const logIn = (address: URLSearchParams): string =>
  [...address].filter(([name]) => !['t', 'e', 'view', 'follow', 'cell'].includes(name)).join();

function showAddress(address: URLSearchParams): void {
  shownLog = logIn(address);
  setAddress(address);
}

const quitButton = (): HTMLElement =>
  button({ class: 'quit', title: 'End the viewer' }, async () => replacePage(await quit('viewer')), 'Quit');

function showStart(problem?: string): void {
  const back = button(
    { title: 'Show the log that came with this page' },
    () => showOwn(new URLSearchParams()),
    'Back to its own log',
  );
  document.title = 'Sandtable';
  replacePage(
    startPage({ open, play: playNew }, [...(payload.packed === undefined ? [] : [back]), quitButton()], problem),
  );
  showAddress(new URLSearchParams(payload.packed === undefined ? '' : 'start=1'));
}

/** Says what went wrong, and leaves the log that is open as it is. */
function complain(error: unknown): void {
  if (player === null) {
    showStart(messageOf(error));
    return;
  }
  const notice: HTMLElement = el(
    'p',
    { class: 'problem notice', role: 'alert' },
    el('span', {}, messageOf(error)),
    button({}, () => notice.remove(), 'Dismiss'),
  );
  root.querySelector('.notice')?.remove();
  root.append(notice);
}

/** The address says which log is shown, so that a reload never shows another in its place. */
async function present(log: AnyLog, address: URLSearchParams): Promise<void> {
  const { model, seed } = log.header;
  const save = button(
    { title: 'Save this log as a file' },
    () => download(`${model}-seed-${seed}.jsonl`, formatLog(log)),
    'Save log',
  );
  const another = button({ title: 'Open another log, or play a new game' }, () => showStart(), 'New');
  const [page, before] = [el('div'), addressFields()];
  showAddress(address);
  const next = await replayIn(page, log, { exits: [save, another, quitButton()], ownsPage: true }).catch((error) => {
    showAddress(before);
    throw error;
  });
  lost = null;
  replacePage(page, next);
}

async function playNew(recipe: Recipe): Promise<void> {
  const page = root.firstChild;
  const wanted = (): boolean => root.firstChild === page;
  const log = await play(recipe, wanted);
  recipe.set('seed', String(log.header.seed));
  if (wanted()) await present(log, recipe);
}

function loading(work: () => Promise<void>): void {
  if (player === null) replacePage(el('main', { class: 'closed' }, el('p', {}, 'Loading…')));
  work().catch(complain);
}

function showOwn(address: URLSearchParams): void {
  loading(async () => present(unpackLog(await unpack()) as AnyLog, address));
}

function open(file: File): void {
  const address = lost?.get('file') === file.name ? lost : new URLSearchParams({ file: file.name });
  loading(async () => {
    await present(readAnyLog(decodeText(await bytesOf(file, 'a log', MAX_LOG_BYTES)), file.name), address);
  });
}

addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  if (file) open(file);
});

addEventListener('hashchange', () => logIn(addressFields()) === shownLog || location.reload());

const fields = addressFields();
if (fields.has('game')) loading(() => playNew(fields));
else if (fields.has('file')) {
  lost = fields;
  showStart(
    `${fields.get('file')} was open here. A page cannot read a file again by itself: open it, to go on where you were.`,
  );
} else if (payload.packed === undefined || fields.has('start')) showStart();
else showOwn(fields);
