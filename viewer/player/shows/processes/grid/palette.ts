import { hsl, rgb } from 'd3-color';
import type { GridHistory } from '../../../../../src/log/grid-history.js';

const USUAL = ['#4e79a7', '#f28e2b', '#59a14f', '#e15759', '#b07aa1', '#edc948', '#76b7b2', '#9c755f', '#ff9da7'];
const BLANK = '#eef1f5';
const NOTHING = /^(null|false|empty|none|dead|off|\.| |)$/i;
/** Five points of the viridis scale, by Stéfan van der Walt and Nathaniel Smith. */
export const SCALE = ['#440154', '#3b528b', '#21918c', '#5ec962', '#fde725'];
const SHADES = 256;

/** The colour of each label: its own, or a pale one for a value that means nothing is there, or the next of a set. */
export function labelColours({ labels, colours }: GridHistory): string[] {
  const given = new Map(colours);
  let [next, isBlankTaken] = [0, false];
  return labels.map((label) => {
    if (given.has(label)) return given.get(label) as string;
    if (!isBlankTaken && NOTHING.test(label)) {
      isBlankTaken = true;
      return BLANK;
    }
    return USUAL[next++] ?? hsl((next * 137.5) % 360, 0.55, 0.55).formatHex();
  });
}

/** A colour as the four bytes of a pixel. */
export function pixelOf(colour: string): number {
  const { r, g, b } = rgb(colour);
  return new Uint32Array(Uint8Array.of(r, g, b, 255).buffer)[0];
}

/** The scale as pixels, from the least number to the greatest. */
export const SCALE_PIXELS = Uint32Array.from({ length: SHADES }, (_, shade) => {
  const along = (shade / SHADES) * (SCALE.length - 1);
  const [from, to, share] = [rgb(SCALE[Math.floor(along)]), rgb(SCALE[Math.floor(along) + 1]), along % 1];
  const mixed = (part: 'r' | 'g' | 'b'): number => from[part] + share * (to[part] - from[part]);
  return pixelOf(rgb(mixed('r'), mixed('g'), mixed('b')).formatHex());
});

/** A colour that can be read on the dark panels. */
export function readable(colour: string): string {
  const shade = hsl(colour);
  shade.l = Math.max(0.62, shade.l);
  return shade.formatHex();
}
