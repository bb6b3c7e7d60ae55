import Encoding from 'encoding-japanese';

const ESCAPE = 0x1b;
const LABELS: Readonly<Record<string, string>> = {
  UTF16LE: 'utf-16le',
  UTF16BE: 'utf-16be',
  UTF8: 'utf-8',
  false: 'windows-1252',
};

/** The text of a file in UTF-8 or UTF-16, with or without a byte order mark, or in Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  // The library takes any escape character or zero byte for a sign of another encoding, so it is not shown the strays.
  const hasStrays = bytes.includes(ESCAPE) || bytes.includes(0, 2);
  const shown = hasStrays ? bytes.map((byte, at) => (byte === ESCAPE || (byte === 0 && at >= 2) ? 0x20 : byte)) : bytes;
  const label = LABELS[String(Encoding.detect(shown, ['UTF16LE', 'UTF16BE', 'UTF8']))];
  // Without `stream`, some versions of Node read Windows-1252 as Latin-1, and lose the euro sign.
  return new TextDecoder(label).decode(bytes, { stream: label === 'windows-1252' });
}
