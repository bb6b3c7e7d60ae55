import { decodeText } from '../../src/input/decode-text.js';
import { messageOf } from '../../src/input/show.js';
import { MAX_SOURCE_BYTES } from '../../src/input/user-module.js';
import type { StudioContent } from '../../src/wargame/contest/studio-content.js';
import { button, bytesOf, chooseFile, download, el, setText } from '../shared/dom.js';
import { unpack } from '../shared/payload.js';
import { isServed, quit } from '../shared/server.js';
import { bundler } from './bundler.js';
import { Draft } from './draft.js';
import { Editor } from './editor.js';
import { FileLink } from './file-link.js';
import { Store } from './store.js';
import { Versions } from './versions.js';
import { Workbench } from './workbench.js';

// Nothing is read from the address, and code runs only in a worker that Play or Score starts.
const { file, code: given, key, linked, builtins, assignment } = await unpack<StudioContent>();
const root = document.getElementById('app') as HTMLElement;
const store = new Store(key);
const kept = el('span');

const versions = new Versions(key, store.work, linked);
const draft = linked ? null : new Draft(versions, given);
const { code: stored = null, base = null } = store.work;
/** With a file, what is stored counts only if it has changes of its own. */
const unsaved = stored === base ? null : stored;
const dialect = { typed: /ts$/i.test(file), globals: builtins.globalThis, bundler };
const editor = new Editor(draft?.code ?? unsaved ?? given, dialect, keep);
const bench = new Workbench(file, editor, { store, versions, replace }, { ...assignment, builtins });
const link = linked ? new FileLink(file, editor, unsaved === null ? given : base, kept, rebase, keepReplaced) : null;
/** The code that this tab has stored last. It is always stored with this tab's base, since another tab may have a newer one. */
let mine = editor.code;

function keepReplaced(code: string): void {
  if (!versions.all.some((one) => one.code === code)) versions.newDraft(code, '');
  bench.versions.draw();
}

function rebase(base: string | null): void {
  if (store.work.code !== mine) return;
  mine = editor.code;
  store.save({ code: mine, base });
}

/** What came from elsewhere is not our `own`. It is stored already, and to store it again could undo later typing there. */
function keep(code: string, own = true): void {
  if (own && link) {
    mine = code;
    store.save({ code, base: link.base });
  }
  if (own) draft?.save(code);
  bench.changed();
  if (linked) return;
  setText(kept, versions.shelf.keeps ? 'Kept in this browser' : 'This browser does not keep your work. Download it.');
  kept.className = versions.shelf.keeps ? 'dim' : 'wrong';
}

/** Puts other code into the editor, and keeps what was there among the versions. */
function replace(code: string): void {
  if (code === editor.code) return;
  if (draft) draft.begin(code);
  else versions.newDraft(editor.code, '');
  editor.replace(code);
  bench.status.textContent = 'Your earlier code is under Versions.';
  bench.versions.draw();
}

async function open(chosen: File): Promise<void> {
  try {
    replace(decodeText(await bytesOf(chosen, 'a source file', MAX_SOURCE_BYTES)));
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
        button({}, () => replace(given), 'Start again'),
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
if (draft?.isCarriedOver)
  bench.status.textContent =
    'This is your earlier work. The page now begins with other code, which "Start again" loads.';
keep(editor.code);
addEventListener('keydown', shortcut, true);
addEventListener(
  'beforeunload',
  (event) => link && !link.saved && root.contains(editor.element) && event.preventDefault(),
);
// Two tabs on one piece of work would otherwise write over each other.
draft?.onChange((code) => code !== editor.code && editor.follow(code));
store.forBoard(assignment).onChange(({ board }) => {
  if (board !== undefined && board !== bench.board.text) bench.board.show(board.split('\n'));
});
