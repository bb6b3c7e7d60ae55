import { ARENA_GAMES, PAGE_RUNS_CAP } from '../../src/experiment/defaults.js';
import { whole } from '../../src/input/checks.js';
import { InputError } from '../../src/input/input-error.js';
import { messageOf } from '../../src/input/show.js';
import { lineOfDecide } from '../../src/wargame/contest/entry.js';
import { explanation, headline } from '../../src/wargame/verdict.js';
import type { Replay } from '../embed/api.js';
import { replayIn } from '../player/replay.js';
import { button, el } from '../shared/dom.js';
import { allRight, numberField } from '../shared/field.js';
import { BoardPane } from './board-pane.js';
import { compile } from './compile.js';
import type { Editor } from './editor.js';
import { BUNDLED, type Ground, play, type Rival, type Scores, score } from './games.js';
import { rulesPane } from './rules.js';
import { boardsKey, scoreView } from './score-view.js';
import { assignmentKey, type Store } from './store.js';
import { Tabs } from './tabs.js';
import type { Versions } from './versions.js';
import { VersionsPane } from './versions-pane.js';

/** Where the work is kept, and how to put other code into the editor. */
interface Keeping {
  readonly store: Store;
  readonly versions: Versions;
  replace(code: string): void;
}

/** Plays and scores the editor's code, one thing at a time, and shows what comes of it. */
export class Workbench {
  readonly controls: HTMLElement;
  readonly panes: Tabs<'Game' | 'Scores' | 'Versions' | 'Board' | 'Rules'>;
  readonly board: BoardPane;
  readonly versions: VersionsPane;
  readonly output = el('pre', { class: 'output', tabindex: 0, 'aria-label': 'What it printed', hidden: '' });
  readonly status = el('p', { role: 'status' });
  private readonly stopButton = button({ disabled: '' }, () => this.task?.abort(), 'Stop');
  private readonly progress = el('progress', { 'aria-label': 'Progress', hidden: '' });
  private readonly stage = el(
    'div',
    { class: 'stage' },
    el('p', { class: 'dim' }, 'Press Play to watch your strategy meet its opponent.'),
  );
  private readonly scores = el('div', { class: 'stack' }, el('p', { class: 'dim' }, 'Press Score to play many games.'));
  private readonly stale = el(
    'p',
    { class: 'warning', hidden: '' },
    'The code or the board has changed since these scores.',
  );
  private readonly gameForm: HTMLElement;
  private readonly scoreForm: HTMLElement;
  private readonly numbers: Record<'gameSeed' | 'seed' | 'games', number>;
  private player: Replay | null = null;
  /** The board of the scored game that was watched last. Play stays on it until the painted board changes. */
  private watchedBoard: string | null = null;
  private scored: Scores | null = null;
  private task: AbortController | null = null;

  constructor(
    private readonly file: string,
    private readonly editor: Editor,
    private readonly keeping: Keeping,
    private readonly ground: Ground,
  ) {
    const { store, versions, replace } = keeping;
    const { gameSeed = 1, seed = 1, games = ARENA_GAMES } = store.work;
    this.numbers = { gameSeed, seed, games };
    const field = (label: string, name: keyof Workbench['numbers'], ...limits: number[]): HTMLElement =>
      numberField(
        label,
        this.numbers[name],
        (value) => whole(label, value, ...limits),
        (value) => {
          this.numbers[name] = value;
          store.save({ [name]: value });
        },
      );
    const next = button({ title: 'Play with the next seed' }, () => this.play(this.numbers.gameSeed + 1), 'Next game');
    this.gameForm = el('div', { class: 'row' }, field('Game seed', 'gameSeed'), next);
    this.scoreForm = el('div', { class: 'row' }, field('Games', 'games', 1, PAGE_RUNS_CAP), field('Seed', 'seed'));
    this.board = new BoardPane(store.forBoard(ground), ground.boards, () => {
      this.watchedBoard = null;
      this.changed();
    });
    this.versions = new VersionsPane(file, assignmentKey(ground), versions, () => editor.code, replace);
    const panes = {
      Game: el('div', { class: 'game' }, this.gameForm, this.stage),
      Scores: el('div', { class: 'stack' }, this.scoreForm, this.stale, this.scores),
      Versions: this.versions.element,
      Board: this.board.element,
      Rules: rulesPane(ground),
    };
    this.panes = new Tabs(panes, (name) => {
      if (name !== 'Game') this.player?.pause();
      if (name === 'Versions') this.versions.draw();
    });
    this.controls = el(
      'div',
      { class: 'row' },
      button({ class: 'primary', title: 'Watch one game (Ctrl-Enter)' }, () => this.play(), 'Play'),
      button({ class: 'primary', title: 'Play many games (Ctrl-Shift-Enter)' }, () => this.score(), 'Score'),
      this.stopButton,
      this.progress,
    );
  }

  play(seed = this.numbers.gameSeed): Promise<void> {
    this.panes.show('Game');
    return this.attempt('Playing…', async (signal) =>
      this.game(await this.ready(this.gameForm), this.watchedBoard ?? this.board.text, seed, signal),
    );
  }

  score(): Promise<void> {
    this.panes.show('Scores');
    return this.attempt('Scoring…', async (signal) => {
      const [mine, { versions }] = [await this.ready(this.scoreForm), this.keeping];
      const { yardstick } = this.versions;
      const earlier = yardstick ?? versions.lastBefore(mine.source);
      const name = yardstick ? 'chosen version' : 'last version';
      const last = earlier && (await this.rival(name, `last-${mine.path}`, earlier.code));
      const rivals = [mine, ...(last ? [last] : []), ...BUNDLED];
      signal.throwIfAborted();
      this.show(null);
      const scores = await score(
        rivals,
        this.ground.boards.length > 0 ? this.ground : this.on(this.board.text),
        { ...this.numbers },
        signal,
        (share) => {
          this.progress.value = share;
        },
      ).catch((error) => this.fail(mine, error));
      const { error, firstForfeit, wins, forfeits, games } = scores.records[0].standing(String);
      versions.addScore(mine.source, {
        wins,
        forfeits,
        games,
        seed: scores.seed,
        board: boardsKey(scores.ground),
        assignment: assignmentKey(this.ground),
      });
      this.versions.draw();
      await this.blame(mine, error ?? firstForfeit, scores.returned);
      this.show(scores);
      return 'Scored.';
    });
  }

  /** The editor calls this when the code has changed. */
  changed(): void {
    const { scored, editor, board } = this;
    this.stale.hidden =
      scored === null ||
      (scored.rivals[0].source === editor.code &&
        (this.ground.boards.length > 0 || scored.ground.boards[0].text === board.text));
  }

  destroy(): void {
    this.task?.abort();
    this.player?.destroy();
  }

  private on(text: string): Ground {
    return { ...this.ground, boards: [{ path: undefined, text }] };
  }

  private show(scores: Scores | null): void {
    this.scored = scores;
    this.scores.replaceChildren(...(scores ? scoreView(scores, (...game) => this.watch(...game)) : []));
    this.changed();
  }

  private async watch(rival: Rival, board: string, seed: number): Promise<void> {
    this.panes.show('Game');
    this.watchedBoard = board;
    await this.attempt('Playing…', (signal) => this.game(rival, board, seed, signal));
  }

  private async game(rival: Rival, board: string, seed: number, signal: AbortSignal): Promise<string> {
    const { output, stage } = this;
    signal.throwIfAborted();
    const box = this.gameForm.querySelector('input') as HTMLInputElement;
    box.value = String(seed);
    box.dispatchEvent(new Event('input', { bubbles: true }));
    this.player?.destroy();
    this.player = null;
    stage.replaceChildren();
    output.replaceChildren();
    output.hidden = true;
    const game = await play(rival, this.on(board), seed, signal, (text) => {
      output.hidden = false;
      output.append(text);
      output.scrollTop = output.scrollHeight;
    }).catch((error) => this.fail(rival, error));
    const holder = el('div', { class: 'replay' });
    const player = await replayIn(holder, game.log, {});
    if (signal.aborted) player.destroy();
    signal.throwIfAborted();
    this.player = player;
    stage.replaceChildren(holder);
    // Space should now pause the game, and not press Play again. Someone who is typing keeps the focus.
    if (document.activeElement?.matches('button, body')) (holder.firstChild as HTMLElement).focus();
    await this.blame(rival, game.forfeit ? explanation(game) : null, game.returned);
    return `${rival.name}: ${headline(game)}.${board === this.board.text ? '' : ' This is the board of the scored game.'}`;
  }

  /** Null if it does not compile. Its path is a word that a stack trace can show. */
  private async rival(name: string, file: string, source: string): Promise<(Rival & { source: string }) | null> {
    const path = file.replace(/[^\w.-]/g, '_');
    const { code } = await compile(source, this.editor.dialect, path);
    return code === null ? null : { name, path, hash: source, source, code };
  }

  /** The editor's strategy. Throws if it, the board or a field is not fit to play. */
  private async ready(form: HTMLElement): Promise<Rival & { source: string }> {
    const { editor, board, file } = this;
    const [mine] = await Promise.all([this.rival(file, file, editor.code), editor.mark()]);
    if (mine === null) throw new InputError('Mend the error that is marked in the code.');
    if (!allRight(form)) throw new InputError('Mend the number that is marked.');
    if (board.fault === '') return mine;
    this.panes.show('Board');
    throw new InputError('Mend the board first.');
  }

  /** Marks the line that a message names, or else the line that `returned` last, if the editor still has that code. */
  private async blame({ source, path }: Rival, message: string | null, returned = 0): Promise<void> {
    if (source !== this.editor.code) return;
    const [, named] = message?.split(`(${path}:`) ?? [];
    const line = named === undefined ? returned || lineOfDecide(source) : Number.parseInt(named, 10);
    const words = message?.replace(` (${path}:${line})`, '').replace(`${path}: `, '');
    await this.editor.mark(words === undefined ? undefined : { line, message: words });
  }

  private fail(rival: Rival, error: unknown): never {
    if (error instanceof InputError) void this.blame(rival, error.message);
    throw error;
  }

  private async attempt(doing: string, work: (signal: AbortSignal) => Promise<string>): Promise<void> {
    const task = new AbortController();
    this.task?.abort();
    this.task = task;
    this.report(doing, false, true);
    const [news, wrong] = await work(task.signal).then(
      (text) => [text, false] as const,
      (error) => [task.signal.aborted ? 'Stopped.' : messageOf(error), !task.signal.aborted] as const,
    );
    if (this.task === task) this.report(news, wrong, false);
  }

  private report(text: string, wrong: boolean, busy: boolean): void {
    if (!busy && document.activeElement === this.stopButton) this.controls.querySelector('button')?.focus();
    this.status.textContent = text;
    this.status.className = wrong ? 'wrong' : '';
    this.stopButton.disabled = !busy;
    this.progress.hidden = !busy;
    this.progress.removeAttribute('value');
  }
}
