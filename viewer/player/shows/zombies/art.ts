import { rgb } from 'd3-color';
import type { KindLook, Looks } from '../../../../src/zombies/kinds.js';
import { type Art, circle, layers, lettering, memo, SQUARE, stack, star } from '../../board/art.js';

const INK = '#1b2230';

export const LAWN: readonly Art[] = [layers([SQUARE, '#cfe8a9']), layers([SQUARE, '#c2df98'])];

/** A head of its own shape and colour, over a body that wears the letter. */
function zombie(letter: string, head: string, skin: string, coat: string, extra = ''): Art {
  const body = 'M30 94V68Q30 58 42 58H64Q76 58 76 70V94Z';
  return stack(
    layers(
      [extra, '', INK, 4],
      ['M34 68H10', '', INK, 13],
      ['M34 68H10', '', skin, 7],
      [body, coat, INK, 6],
      [head, skin, INK, 6],
      [circle(40, 34, 8) + circle(59, 35, 6), '#fff', INK, 3],
      [circle(37, 35, 3.2) + circle(57, 35, 2.6), INK],
      ['M39 49l5-2l4 3l5-3l5 2', '', INK, 3],
    ),
    lettering(letter, '#fff', 32, 53, 78),
  );
}

const plant = (petals: string): Art =>
  layers(
    ['M50 94V60', '', '#14532d', 8],
    ['M48 92Q16 94 10 72Q40 68 48 92ZM52 92Q84 94 90 72Q60 68 52 92Z', '#2f9e44', '#14532d', 5],
    [star(8, 36, 22, 40), petals, '#14532d', 7],
    [circle(50, 40, 17), '#e9ffd0', '#14532d', 4],
    [circle(44, 37, 3.2) + circle(56, 37, 3.2), INK],
    ['M43 46Q50 52 57 46', '', INK, 3],
  );

/** The picture of each symbol of a scenario file. */
export const THING_ART: Readonly<Record<string, Art>> = {
  '#': layers(
    ['M6 6H94V94H6Z', '#8b919c', '#4d535e', 6],
    ['M6 35H94M6 65H94M50 6V35M28 35V65M72 35V65M50 65V94', '', '#5f6672', 4],
  ),
  G: layers([star(5, 44, 21), '#ffd23e', '#8a5a00', 8], [star(5, 22, 10), '#fff3b8']),
  O: layers([circle(50, 50, 32), '#5b5048', '#3a322c', 8], ['M38 38L62 62M62 38L38 62', '', '#c9bcae', 7]),
  P: plant('#3fc457'),
  Z: zombie('Z', circle(51, 34, 26), '#b3bfd0', '#59647a'),
  Y: zombie('Y', 'M26 10H76V58H26Z', '#cfa6f2', '#7b2fbe'),
  R: zombie('R', 'M51 3L80 38L66 58H36L22 38Z', '#ffa577', '#d9340f', 'M82 62H97M84 74H96M82 86H94'),
};

/** How a symbol is shown: its name in the legend, its picture, and its colour on a map too large for pictures. */
interface Outfit {
  readonly name: string;
  readonly art: Art;
  readonly dot: readonly [red: number, green: number, blue: number];
}

export type Wardrobe = Readonly<Record<string, Outfit>>;

const CLASSIC: Wardrobe = {
  Z: { name: 'Z', art: THING_ART.Z, dot: [30, 40, 70] },
  Y: { name: 'Y', art: THING_ART.Y, dot: [123, 47, 190] },
  R: { name: 'runner', art: THING_ART.R, dot: [225, 45, 10] },
  P: { name: 'plant', art: THING_ART.P, dot: [16, 135, 50] },
  '#': { name: 'block', art: THING_ART['#'], dot: [150, 156, 166] },
  G: { name: 'goal', art: THING_ART.G, dot: [255, 196, 0] },
  O: { name: 'captured', art: THING_ART.O, dot: [58, 50, 44] },
};

export const LAWN_DOT = [207, 232, 169];

function outfitOf(letter: string, { role, name, colour, emoji }: KindLook): Outfit {
  const { r, g, b } = rgb(colour);
  const badge = stack(layers([circle(20, 80, 18), colour, '#fff', 4]), lettering(letter, '#fff', 26, 20, 80));
  const drawn =
    role === 'plant'
      ? stack(plant(colour), badge)
      : zombie(letter, circle(51, 34, 26), rgb(colour).brighter(1.6).formatHex(), colour);
  return { name, art: emoji ? stack(lettering(emoji, colour, 76), badge) : drawn, dot: [r, g, b] };
}

/** The outfit of each symbol of a game. */
export function wardrobeOf(looks: Looks = {}): Wardrobe {
  return {
    ...CLASSIC,
    ...Object.fromEntries(Object.entries(looks).map(([letter, look]) => [letter, outfitOf(letter, look)])),
  };
}

/** Stands for the distance of a cell from which no plant or goal can be reached. */
export const NO_WAY = '×';

export const distanceArt = memo((text) => lettering(text, INK, 44));

export const BLAST = layers(['M8 2H92Q98 2 98 8V92Q98 98 92 98H8Q2 98 2 92V8Q2 2 8 2Z', '#fff59a55', '#f7b500', 1.5]);
