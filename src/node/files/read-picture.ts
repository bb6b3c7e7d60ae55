import { InputError } from '../../input/input-error.js';
import { readBytes } from './read-text.js';

const MAX_PICTURE_BYTES = 8 * 2 ** 20;

/** How each kind of file begins. */
const SIGNS = { png: /^\x89PNG/, jpeg: /^\xff\xd8\xff/, webp: /^RIFF.{4}WEBP/s, 'svg+xml': /<svg[\s>]/ };

/** An SVG file without a size in pixels gets that of its viewBox. A browser would make one up, and positions would miss. */
function sized(svg: Buffer): Buffer {
  const text = svg.toString('latin1').replace(/<svg\s[^>]*>/, (root) => {
    const [, , width, height] =
      /\sviewBox=["']([^"']*)/
        .exec(root)?.[1]
        .trim()
        .split(/[\s,]+/)
        .map(Number) ?? [];
    if (/\swidth=["'][\d.]+(px)?["']/.test(root) || !(width > 0 && height > 0)) return root;
    return root
      .replace(/\s(width|height)=("[^"]*"|'[^']*')/g, '')
      .replace('<svg', `<svg width="${width}" height="${height}"`);
  });
  return Buffer.from(text, 'latin1');
}

/** A picture as a `data:` URL, which a log can carry. */
export function readPicture(file: string): string {
  const bytes = Buffer.from(readBytes(file, "the layout's picture", MAX_PICTURE_BYTES));
  const head = bytes.toString('latin1', 0, 4096);
  const [type] = Object.entries(SIGNS).find(([, sign]) => sign.test(head)) ?? [];
  if (type === undefined) throw new InputError("the layout's picture must be a PNG, JPEG, WebP or SVG file", { file });
  return `data:image/${type};base64,${(type === 'svg+xml' ? sized(bytes) : bytes).toString('base64')}`;
}
