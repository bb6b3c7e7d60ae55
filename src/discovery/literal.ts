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

const TOKENS = /'(?:\\.|[^'\\])*'|, |[^']/g;

/** The places just after a line's commas, but for those inside a text, and how many brackets are open at each. */
function breaksIn(line: string): { at: number; depth: number }[] {
  let depth = 0;
  return [...line.matchAll(TOKENS)].flatMap(({ 0: token, index }) => {
    depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
    return token === ', ' ? [{ at: index + 1, depth }] : [];
  });
}

/** Breaks a long line of code after commas, between its outermost parts where it can. Lines that it adds are indented further. */
export function wrapped(line: string, width: number): string[] {
  if (line.length <= width || /^\s*\/[/*]|; \/\/ /.test(line.replace(/'(?:\\.|[^'\\])*'/g, ''))) return [line];
  const [indent, breaks, lines] = [' '.repeat(line.search(/\S/) + 2), breaksIn(line), [] as string[]];
  for (let from = 0; from < line.length; ) {
    const room = from + width - (from > 0 ? indent.length : 0);
    const later = line.length <= room ? [] : breaks.filter(({ at }) => at > from);
    const fitting = later.filter(({ at }) => at <= room);
    const [best] = fitting.filter(({ at }) => at - from > width / 3).sort((a, b) => a.depth - b.depth || b.at - a.at);
    const to = (best ?? fitting.at(-1) ?? later[0])?.at ?? line.length;
    lines.push(from > 0 ? indent + line.slice(from, to).trimStart() : line.slice(0, to));
    from = to;
  }
  return lines;
}
