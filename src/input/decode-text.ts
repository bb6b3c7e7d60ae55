import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import utf8 from 'chardet/lib/encoding/utf8.js';

/** chardet's test for UTF-8, which allows a few stray bytes. Its tests for all the other encodings would take seconds. */
const Utf8: new () => { match(text: { rawInput: Uint8Array; rawLen: number }): unknown } = Reflect.get(
  utf8 as object,
  'default',
);

/** The text of a file. A byte order mark says which encoding it has; without one it is UTF-8 or Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(
    bytes,
    new Utf8().match({ rawInput: bytes, rawLen: bytes.length }) ? 'utf-8' : 'windows-1252',
  );
}
