import { InputError } from '../../input/input-error.js';
import { decodeText } from '../../input/text.js';

export const MAX_DATA_BYTES = 32 * 2 ** 20;

/** Windows-1252 from 0x80 to 0x9f. Some versions of Node decode it as Latin-1, which has control characters there. */
const WINDOWS = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

const FOREIGN = [
  [[0x50, 0x4b, 3, 4], 'a spreadsheet such as .xlsx or .ods, or a zip file'],
  [[0xd0, 0xcf, 0x11, 0xe0], 'an .xls spreadsheet'],
  [[0x1f, 0x8b], 'a gzip file'],
] as const;

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** The text of a data file in UTF-8, UTF-16 or Windows-1252, with plain line ends. */
export function dataText(bytes: Uint8Array, file: string): string {
  const [, foreign] = FOREIGN.find(([start]) => start.every((byte, nth) => bytes[nth] === byte)) ?? [];
  if (foreign) throw new InputError(`it is ${foreign}, and not text; save the sheet as CSV`, { file });
  const marked = [0xfffe, 0xfeff, 0xefbb].includes(256 * bytes[0] + bytes[1]) || bytes[0] === 0 || bytes[1] === 0;
  const text =
    marked || isUtf8(bytes)
      ? decodeText(bytes)
      : new TextDecoder('latin1').decode(bytes).replace(/[\x80-\x9f]/g, (mark) => WINDOWS[mark.charCodeAt(0) - 0x80]);
  if (text.includes('\0')) throw new InputError('it is not text; save the data as CSV or JSON', { file });
  return text.replace(/^\uFEFF+/, '').replace(/\r+\n|\r/g, '\n');
}
