import { acceptCompletion } from '@codemirror/autocomplete';
import { javascript, javascriptLanguage } from '@codemirror/lang-javascript';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { Transaction } from '@codemirror/state';
import { oneDark } from '@codemirror/theme-one-dark';
import { EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup } from 'codemirror';
import { button, el } from '../shared/dom.js';
import { type Compiled, compile, type Dialect, type Problem } from './compile.js';
import { completeGame } from './complete.js';

/** Code is checked once the typing has paused for so long. */
const PAUSE_MS = 500;
const MOST_LISTED = 5;

/** The code, with its problems marked at their lines and listed under it. */
export class Editor {
  readonly element: HTMLElement;
  private readonly view: EditorView;
  private readonly list = el('div', { class: 'marks', role: 'log', 'aria-label': 'Problems' });
  private timer: number | undefined;
  /** How often marks have been asked for. Only the latest are shown. */
  private marks = 0;
  private checked: { code: string; result: Promise<Compiled> } | undefined;

  constructor(
    code: string,
    readonly dialect: Dialect,
    /** `own` is false for a change that came from elsewhere. */
    onChange: (code: string, own: boolean) => void,
  ) {
    const changed = (own: boolean): void => {
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => void this.mark(), PAUSE_MS);
      onChange(this.code, own);
    };
    this.view = new EditorView({
      doc: code,
      extensions: [
        // Tab does not indent, so that it can leave the editor.
        keymap.of([{ key: 'Tab', run: acceptCompletion }]),
        basicSetup,
        // The starter's comments are its lesson, and the theme's own are too faint.
        syntaxHighlighting(HighlightStyle.define([{ tag: tags.comment, color: '#a9b4c6' }])),
        oneDark,
        javascript({ typescript: dialect.typed }),
        javascriptLanguage.data.of({ autocomplete: completeGame }),
        lintGutter(),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': 'Your strategy' }),
        EditorView.updateListener.of(
          ({ docChanged, transactions }) => docChanged && changed(!transactions[0].annotation(Transaction.remote)),
        ),
      ],
    });
    this.element = el('div', { class: 'editor' }, this.view.dom, this.list);
    void this.mark();
  }

  get code(): string {
    return this.view.state.doc.toString();
  }

  /** Undo takes it back. */
  replace(code: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: code } });
  }

  /** Takes in a change from elsewhere. The cursor stays where it can, and Undo leaves the change alone. */
  follow(code: string): void {
    const old = this.code;
    const most = Math.min(old.length, code.length);
    let [head, tail] = [0, 0];
    while (head < most && old[head] === code[head]) head++;
    while (head + tail < most && old.at(-1 - tail) === code.at(-1 - tail)) tail++;
    this.view.dispatch({
      changes: { from: head, to: old.length - tail, insert: code.slice(head, code.length - tail) },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }

  /** Marks what is wrong with the code as it is written, and a problem that running it has `shown`. */
  async mark(shown?: Problem): Promise<void> {
    const { view, code } = this;
    const turn = ++this.marks;
    clearTimeout(this.timer);
    if (this.checked?.code !== code) this.checked = { code, result: compile(code, this.dialect) };
    const problems = [...(shown ? [shown] : []), ...(await this.checked.result).problems];
    if (turn !== this.marks || code !== this.code) return;
    const diagnostics = problems.map(({ line, message, doubt }): Diagnostic => {
      const { from, to, text } = view.state.doc.line(Math.min(line, view.state.doc.lines));
      return { from: from + text.length - text.trimStart().length, to, message, severity: doubt ? 'warning' : 'error' };
    });
    view.dispatch(setDiagnostics(view.state, diagnostics));
    if (shown)
      view.dispatch({ effects: EditorView.scrollIntoView(diagnostics[0].from, { y: 'nearest', yMargin: 60 }) });
    const goTo = (anchor: number): void => {
      view.dispatch({ selection: { anchor: Math.min(anchor, view.state.doc.length) }, scrollIntoView: true });
      view.focus();
    };
    this.list.replaceChildren(
      ...diagnostics
        .slice(0, MOST_LISTED)
        .map(({ from, message, severity }, nth) =>
          button({ 'data-severity': severity }, () => goTo(from), el('b', {}, `Line ${problems[nth].line}: `), message),
        ),
    );
  }
}
