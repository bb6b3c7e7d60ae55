import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import { decodeText } from '../../input/decode-text.js';
import { InputError } from '../../input/input-error.js';
import { byteSize } from '../../input/show.js';
import { MAX_SOURCE_BYTES } from '../../input/user-module.js';
import { builtinsOf } from '../../wargame/contest/builtins.js';
import type { FileRequest, SetWork, StudioContent } from '../../wargame/contest/studio-content.js';
import { starter } from '../../wargame/starter.js';
import { readSource, textHash } from '../code/source.js';
import { readBytes } from '../files/read-text.js';
import { checkWritable, writeAtomic } from '../files/write-atomic.js';
import { built } from '../installation.js';
import { pageWith } from './page.js';
import type { Site } from './server.js';

/** Any port would do, so long as it is the same each time. */
const PORT = 47_813;

/** The editor has only plain line ends. */
const plainEnds = (text: string): string => text.replace(/\r\n?/g, '\n');

/** A studio that begins with a file's code, or the starter, and edits no file. */
export function handout(file: string | undefined, assignment: SetWork): StudioContent {
  const [name, code] =
    file === undefined ? ['my-team.ts', starter(true)] : [basename(file), plainEnds(readSource(file))];
  const builtins = builtinsOf(Object.getOwnPropertyNames(runInNewContext('globalThis')));
  return { file: name, code, key: name, linked: false, builtins, assignment };
}

/** The studio's page. Both of its builds share one copy of the compiler. */
export function studioPage(content: StudioContent, token?: string): string {
  const compiler = readFileSync(built('viewer/esbuild.wasm.gz')).toString('base64');
  return pageWith(content.assignment.noBundled ? 'bare/studio' : 'studio', content, token, compiler);
}

/** Null if there is no such file. Refuses one whose letters would be lost if it were saved. */
function textOf(file: string): string | null {
  if (!existsSync(file)) return null;
  const bytes = readBytes(file, 'a source file', MAX_SOURCE_BYTES);
  const text = decodeText(bytes);
  if (!isUtf8(bytes) && !bytes.includes(0)) throw new InputError('it is not in UTF-8; save it in that', { file });
  return text;
}

function exchange(file: string, { was, text }: FileRequest): string | null {
  const stored = textOf(file);
  const present = stored && plainEnds(stored);
  if (typeof text !== 'string' || present !== was) return present;
  const content = stored?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
  if (Buffer.byteLength(content) > MAX_SOURCE_BYTES)
    throw new InputError(`a source file is at most ${byteSize(MAX_SOURCE_BYTES)}`, { file });
  checkWritable(file);
  const marked = stored !== null && readFileSync(file, 'utf8').startsWith('\uFEFF');
  writeAtomic(file, marked ? `\uFEFF${content}` : content);
  return text;
}

/** The served studio. No request names a file, so `file` is the only one that it can read or write. */
export function studioSite(file: string | undefined, assignment: SetWork): Site {
  const site = { name: 'studio', port: PORT };
  if (file === undefined) return { ...site, page: (token) => studioPage(handout(file, assignment), token) };
  let content = { ...handout(file, assignment), key: textHash(resolve(file)), linked: true };
  textOf(file);
  checkWritable(file);
  return {
    ...site,
    page(token) {
      content = { ...content, code: exchange(file, { was: null }) ?? content.code };
      return studioPage(content, token);
    },
    routes: { '/file': (body) => exchange(file, body as FileRequest) },
  };
}
