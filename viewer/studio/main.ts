import { decodeText } from '../../src/input/decode-text.js';
import { messageOf } from '../../src/input/show.js';
import { MAX_SOURCE_BYTES } from '../../src/input/user-module.js';
import type { StudioContent } from '../../src/wargame/contest/studio-content.js';
import { button, bytesOf, chooseFile, download, el, setText } from '../shared/dom.js';
import { unpack } from '../shared/payload.js';
import { isServed, quit } from '../shared/server.js';
import { Editor } from './editor.js';
import { FileLink } from './file-link.js';
import { Store } from './store.js';
import { Workbench } from './workbench.js';

// Nothing is read from the address, and code runs only in a worker that Play or Score starts.
const { file, code: given, key, linked, builtins } = await unpack<StudioContent>();
const root = document.getElementById('app') as HTMLElement;
const store = new Store(key);
const kept = el('span');

const { code: stored, base = null } = store.work;
/** What is stored counts only if it has changes of its own. */
const draft = stored === base ? undefined : stored;
const editor = new Editor(draft ?? given, { typed: /ts$/i.test(file), globals: builtins.globalThis }, keep);
const bench = new Workbench(file, editor, store, builtins);
const start = draft === undefined ? given : base;
const link = linked ? new FileLink(file, editor, start, kept, rebase) : null;
/** The code that this tab has stored last. It is always stored with this tab's base, since another tab may have a newer one. */
let mine = editor.code;

function rebase(base: string | null): void {
  if (store.work.code !== mine) return;
  mine = editor.code;
  store.save({ code: mine, base });
}

function keep(code: string, own = true): void {
  // What came from elsewhere is stored already, and to store it again could undo what has been typed there since.
  if (own) {
    mine = code;
    store.save({ code, base: link ? link.base : given });
  }
  bench.changed();
  if (linked) return;
  setText(kept, store.keeps ? 'Kept in this browser' : 'This browser does not keep your work. Download it.');
  kept.className = store.keeps ? 'dim' : 'wrong';
}

function replaceAfterAsking(code: string, what: string): void {
  if (editor.code === given || confirm(`Replace your code with ${what}?`)) editor.replace(code);
}

async function open(chosen: File): Promise<void> {
  try {
    replaceAfterAsking(decodeText(await bytesOf(chosen, 'a source file', MAX_SOURCE_BYTES)), chosen.name);
  } catch (error) {
    bench.status.textContent = messageOf(error);
  }
}

async function end(): Promise<void> {
  await link?.sync();
  if (link && !link.saved && !confirm(`Your changes are not in ${file}. Quit all the same?`)) return;
  link?.end();
  bench.destroy();
  removeEventListener('keydown', shortcut, true);
  root.replaceChildren(await quit('studio'));
}

const save = (): void => download(file, editor.code);

function shortcut(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || !['Enter', 's'].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.key === 'Enter') void (event.shiftKey ? bench.score() : bench.play());
  else if (link) void link.sync();
  else save();
}

const fileButtons = [
  button({ title: `Save the code as ${file}` }, save, 'Download'),
  ...(linked
    ? []
    : [
        button({ title: 'Load code from a file' }, () => chooseFile(open), 'Open…'),
        button({}, () => replaceAfterAsking(given, 'what this page began with'), 'Start again'),
      ]),
  ...(isServed ? [button({ title: 'End the command' }, end, 'Quit')] : []),
];
root.replaceChildren(
  el(
    'main',
    { class: 'studio' },
    el(
      'header',
      { class: 'row' },
      el('h1', {}, file),
      bench.controls,
      bench.status,
      kept,
      el('div', { class: 'row' }, ...fileButtons),
    ),
    el('div', { class: 'code' }, link?.question ?? '', editor.element, bench.output),
    bench.panes.element,
  ),
);
document.title = `${file} · Strategy studio`;
if (!linked && start !== null && start !== given)
  bench.status.textContent =
    'This is your earlier work. The page now begins with other code, which "Start again" loads.';
keep(editor.code);
addEventListener('keydown', shortcut, true);
addEventListener(
  'beforeunload',
  (event) => link && !link.saved && root.contains(editor.element) && event.preventDefault(),
);
// Two tabs on one piece of work would otherwise write over each other.
store.onChange(({ code, board }) => {
  if (!linked && code !== undefined && code !== editor.code) editor.follow(code);
  if (board !== undefined && board !== bench.board.text) bench.board.show(board.split('\n'));
});
