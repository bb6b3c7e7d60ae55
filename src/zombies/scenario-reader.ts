import { whole } from '../input/checks.js';
import { atPlace, InputError } from '../input/input-error.js';
import { messageOf } from '../input/show.js';
import { linesOf } from '../input/text.js';

export interface TextLine {
  /** Without trailing blank space. */
  readonly text: string;
  readonly number: number;
}

export interface Word {
  readonly text: string;
  readonly line: TextLine;
  readonly column: number;
}

export function wordsOf(line: TextLine): Word[] {
  return Array.from(line.text.matchAll(/\S+/g), (match) => ({ text: match[0], line, column: match.index + 1 }));
}

/** Walks through the lines of a scenario file, and gives each error and warning its place. */
export class Reader {
  readonly warnings: string[] = [];
  private readonly lines: readonly string[];
  private position = 0;

  constructor(
    text: string,
    private readonly file: string | undefined,
  ) {
    this.lines = text.trim() === '' ? [] : linesOf(text.trimEnd());
  }

  /** The next line that is not blank, without moving past it. */
  peek(): TextLine | undefined {
    while (this.lines[this.position]?.trim() === '') this.position++;
    return this.position < this.lines.length ? this.current() : undefined;
  }

  take(): TextLine | undefined {
    const line = this.peek();
    if (line) this.position++;
    return line;
  }

  /** All lines, blank ones too, before the first that matches. */
  takeUntil(pattern: RegExp): TextLine[] {
    const taken: TextLine[] = [];
    for (; this.position < this.lines.length && !pattern.test(this.current().text); this.position++) {
      taken.push(this.current());
    }
    return taken;
  }

  /** A line that holds one whole number. */
  takeNumber(name: string, min: number, max?: number): number {
    const line = this.take() ?? this.fail(`the file ends before ${name}`);
    return this.number(name, { ...wordsOf(line)[0], text: line.text.trim() }, min, max);
  }

  number(name: string, word: Word, min?: number, max?: number): number {
    return this.at(word, () => whole(name, /^[+-]?\d+$/.test(word.text) ? Number(word.text) : word.text, min, max));
  }

  /** Runs a check, and puts the word's place on its error. */
  at<T>(word: Word, check: () => T): T {
    try {
      return check();
    } catch (error) {
      return this.fail(messageOf(error), word.line, word.column);
    }
  }

  /** Without a line, the place is where reading has got to. */
  fail(message: string, line?: TextLine, column = 1): never {
    throw new InputError(message, { file: this.file, line: line?.number ?? this.position + 1, column });
  }

  warn(message: string, line: TextLine, column?: number): void {
    this.warnings.push(atPlace(message, { file: this.file, line: line.number, column }));
  }

  private current(): TextLine {
    return { text: this.lines[this.position].trimEnd(), number: this.position + 1 };
  }
}
