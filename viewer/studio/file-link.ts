import { messageOf } from '../../src/input/show.js';
import type { FileRequest } from '../../src/wargame/contest/studio-content.js';
import { button, el, setText } from '../shared/dom.js';
import { ask } from '../shared/server.js';
import type { Editor } from './editor.js';

const POLL_MS = 600;

/** Keeps the editor and the file on disk alike. Where both have changed, it asks, and writes nothing until it is told. */
export class FileLink {
  readonly question = el('div', { class: 'warning row', role: 'alert', hidden: '' });
  private readonly words = el('span');
  private readonly take = button({}, () => this.settle(true), 'Load the file, and drop my changes');
  /** What the file holds, while the question is open. Null is no file. */
  private theirs: string | null | undefined;
  private turn: Promise<void> = Promise.resolve();
  private ended = false;

  constructor(
    private readonly file: string,
    private readonly editor: Editor,
    /** The file's text when it was last the editor's too. */
    public base: string | null,
    private readonly state: HTMLElement,
    private readonly onBase: (base: string | null) => void,
    /** Is given each text that the other side's takes the place of. */
    private readonly onReplaced: (text: string) => void,
  ) {
    this.question.append(
      this.words,
      this.take,
      button({}, () => this.settle(false), 'Write my version to the file'),
    );
    void this.poll();
  }

  get saved(): boolean {
    return this.editor.code === this.base && this.theirs === undefined;
  }

  /** Saves, or takes in a change from outside. One exchange is made at a time. */
  sync(): Promise<void> {
    this.turn = this.turn
      .then(() => this.exchange())
      .catch((error) => this.say(`Not saved: ${messageOf(error)}`, true));
    return this.turn;
  }

  end(): void {
    this.ended = true;
  }

  private async poll(): Promise<void> {
    while (!this.ended) {
      await this.sync();
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  private async exchange(): Promise<void> {
    const { editor, base, file } = this;
    const sent = editor.code;
    const request: FileRequest = { was: base, ...(sent !== base && this.theirs === undefined && { text: sent }) };
    const response = await ask('/file', request);
    if (response === null) {
      this.end();
      return this.say(`The command has ended, so ${file} is no longer saved. Download your work.`, true);
    }
    const present: string | null = await response.json();
    // An answer from before the question was settled is out of date.
    if (this.base !== base) return;
    const untouched = editor.code === base && sent === base && present !== null;
    if (untouched && present !== base) {
      editor.follow(present);
      this.onReplaced(sent);
    }
    if (untouched || present === sent || present === base) this.rest(present);
    else this.ask(present);
  }

  private rest(base: string | null): void {
    this.theirs = undefined;
    this.question.hidden = true;
    if (base !== this.base) this.onBase(base);
    this.base = base;
    this.say(this.saved ? `Saved in ${this.file}` : 'Saving…');
  }

  private ask(theirs: string | null): void {
    this.theirs = theirs;
    this.question.hidden = false;
    this.take.hidden = theirs === null;
    setText(
      this.words,
      `${this.file} has been ${theirs === null ? 'deleted or moved' : 'changed elsewhere, and here too'}.`,
    );
    this.say('Not saved', true);
  }

  private settle(takeTheirs: boolean): void {
    const { theirs = null } = this;
    const replaced = takeTheirs ? this.editor.code : theirs;
    if (takeTheirs && theirs !== null) this.editor.replace(theirs);
    if (replaced !== null) this.onReplaced(replaced);
    this.rest(theirs);
    void this.sync();
  }

  private say(text: string, wrong = false): void {
    setText(this.state, text);
    this.state.className = wrong ? 'wrong' : 'dim';
  }
}
