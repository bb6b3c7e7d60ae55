import { plain } from '../input/show.js';

/** Source that `literal` writes as it is. */
export class Code {
  constructor(readonly text: string) {}
}

const quoted = (text: string): string =>
  `'${plain(JSON.stringify(text))
    .slice(1, -1)
    .replace(/\\(.)|'/g, (all, next) => (next === '"' ? next : next ? all : "\\'"))}'`;

/** In an object's literal, `__proto__` is a key only in brackets. */
const keyOf = (name: string): string =>
  name === '__proto__' ? `[${quoted(name)}]` : /^[a-z_]\w*$/i.test(name) ? name : quoted(name);

/** A value as TypeScript, on one line. No text can end its quotes or its line. Fields that are undefined are left out. */
export function literal(value: unknown): string {
  if (value instanceof Code) return value.text;
  if (typeof value === 'string') return quoted(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{ ${fields.map(([name, field]) => `${keyOf(name)}: ${literal(field)}`).join(', ')} }`;
}

/** Breaks a long line of code after commas, but never inside a text. Lines that it adds are indented further. */
export function wrapped(line: string, width: number): string[] {
  if (line.length <= width || /^\s*\/[/*]/.test(line)) return [line];
  const indent = ' '.repeat(line.search(/\S/) + 2);
  const [first, ...pieces] = line.match(/(?:'(?:\\.|[^'\\])*'|[^,]|,(?! ))+,?/g) as string[];
  const lines = [first];
  for (const piece of pieces)
    if (lines[lines.length - 1].length + piece.length <= width) lines[lines.length - 1] += piece;
    else lines.push(indent + piece.trimStart());
  return lines;
}
