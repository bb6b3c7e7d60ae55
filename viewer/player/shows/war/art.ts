import type { PieceKind, Team, Terrain } from '../../../../src/wargame/strategy.js';
import { type Art, circle, layers, lettering, memo, SQUARE, stack } from '../../board/art.js';

export const TEAM_COLOURS: Readonly<Record<Team, string>> = { A: '#d92b2b', B: '#1560d8' };
const DARK: Readonly<Record<Team, string>> = { A: '#560b0b', B: '#07255c' };

/** The colour of each piece's path, in piece order: warm for Team A, cool for Team B. */
export const PATH_COLOURS: readonly string[] = [
  ...['#d40000', '#ff7b00', '#8a1042', '#ff5fa8', '#7a4200', '#ffc400', '#ff6a55', '#c800b4'],
  ...['#0a3bd6', '#00b8f0', '#10104f', '#8a3dff', '#007f73', '#6f9bff', '#00dba0', '#4a1a8f'],
];

const edge = ['M0 0H100V100H0Z', '', '#0000002e', 2] as const;

export const TERRAIN_ART: Readonly<Record<Exclude<Terrain, 'base'>, Art>> = {
  grass: layers(
    [SQUARE, '#b5d98a'],
    [
      'M14 26l-3-8m8 8v-10m5 10l3-8M70 84l-3-8m8 8v-10m5 10l3-8M74 36l-2-6m6 6l2-7M24 74l-2-6m6 6l2-7',
      '',
      '#93bf65',
      2.5,
    ],
    edge,
  ),
  water: layers(
    [SQUARE, '#7cc4ee'],
    ['M12 26q9-9 18 0t18 0t18 0M34 54q9-9 18 0t18 0t18 0M12 80q9-9 18 0t18 0t18 0', '', '#e3f5ff', 4],
    edge,
  ),
  hills: layers(
    [SQUARE, '#e6c78e'],
    ['M42 74L68 26L95 74Z', '#bf9556'],
    ['M68 26L95 74H74Z', '#a37a40'],
    ['M5 86L36 34L68 86Z', '#cba262'],
    ['M36 34L68 86H42Z', '#ab8247'],
    ['M36 34l8 13l-7-2l-8 1ZM68 26l7 12l-7-2l-6 1Z', '#fbf1dc'],
    edge,
  ),
  swamp: layers(
    [SQUARE, '#7f8d62'],
    ['M8 76a22 9 0 1 0 44 0a22 9 0 1 0-44 0M50 44a21 8 0 1 0 42 0a21 8 0 1 0-42 0', '#587169'],
    ['M24 74V44M33 76l4-24M16 76l-5-18M70 42V16M79 44l4-20M72 88V72M80 88l3-12', '', '#3f4d26', 3],
    ['M24 48v-9M37 54l1-7M70 20v-8M83 26l1-6', '', '#5b3a1c', 6.5],
    edge,
  ),
};

function base(team: Team, floor: string): Art {
  const walls = 'M0 0H100V100H0ZM7 7V93H93V7Z';
  const towers = 'M0 0h15v15h-15ZM85 0h15v15h-15ZM0 85h15v15h-15ZM85 85h15v15h-15Z';
  const colour = TEAM_COLOURS[team];
  return stack(layers([SQUARE, floor], [walls, colour], [towers, DARK[team]]), lettering(team, `${colour}55`, 70));
}

export const BASE_ART: Readonly<Record<Team, Art>> = { A: base('A', '#ffe3dc'), B: base('B', '#dce9ff') };

const A_TANK = 'M5 64L14 50H28L35 26H60L67 35H96V44H67L69 50H82L92 64L80 84H16Z';
const B_TANK = 'M24 52H29Q29 47 31 44H4V35H36Q44 24 56 24Q76 26 77 52H80A16 16 0 0 1 80 84H24A16 16 0 0 1 24 52Z';
const wheels = (xs: number[]): string => xs.map((x) => circle(x, 72, 5.5)).join('');
const PERSON = `${circle(50, 41, 10)}M32 72Q33 54 50 54Q67 54 68 72Z`;

/** Team A is angular and faces east; Team B is round and faces west. */
export const PIECE_ART: Readonly<Record<Team, Record<PieceKind, Art>>> = {
  A: {
    tank: layers(
      [A_TANK, TEAM_COLOURS.A, '#fff', 8],
      ['M5 64H92L80 84H16Z', DARK.A],
      [wheels([25, 41, 57, 73]), '#ffd9d2'],
    ),
    soldier: layers(
      ['M50 5L95 50L50 95L5 50Z', TEAM_COLOURS.A, '#fff', 8],
      [PERSON, '#fff'],
      ['M35 39L43 25H57L65 39Z', DARK.A],
    ),
  },
  B: {
    tank: layers(
      [B_TANK, TEAM_COLOURS.B, '#fff', 8],
      ['M22 61H82A11 11 0 0 1 82 84H22A11 11 0 0 1 22 61Z', DARK.B],
      [wheels([26, 43, 61, 78]), '#d2e4ff'],
    ),
    soldier: layers(
      [circle(50, 50, 39), TEAM_COLOURS.B, '#fff', 8],
      [PERSON, '#fff'],
      ['M35 39A15 15 0 0 1 65 39Z', DARK.B],
    ),
  },
};

const OUTLINES: Readonly<Record<string, string>> = {
  'A-tank': 'M4 50L16 10H62V22H98V36H66V50H84L94 68L82 92H14Z',
  'B-tank': 'M24 50H34V36H2V22H36Q44 8 60 8Q88 10 88 52A21 21 0 0 1 76 92H24A21 21 0 0 1 24 50Z',
  'A-soldier': 'M50 0L100 50L50 100L0 50Z',
  'B-soldier': circle(50, 50, 45),
};

/** Several pieces of one team and kind, as their outline with the count in it. The key reads `A-tank-3`. */
export const stackArt = memo((key) => {
  const [team, kind, count] = key.split('-');
  const x = kind === 'soldier' ? 50 : team === 'A' ? 42 : 58;
  return stack(
    layers([OUTLINES[`${team}-${kind}`], TEAM_COLOURS[team as Team], '#fff', 7]),
    lettering(count, '#fff', 70, x),
  );
});

const cross = (team: Team): Art =>
  layers(['M22 22L78 78M78 22L22 78', '', '#ffffffb0', 30], ['M22 22L78 78M78 22L22 78', '', DARK[team], 17]);

export const FALLEN_ART: Readonly<Record<Team, Art>> = { A: cross('A'), B: cross('B') };
export const MISS = layers([circle(50, 50, 34), '', '#14181f', 17], [circle(50, 50, 34), '', '#fff', 9]);
/** Points east. */
export const ARROW = layers(['M22 12L86 50L22 88Z', '#14181f', '#fff', 14]);

/** A dial that fills in eight steps. */
export const RELOAD_ART: readonly Art[] = Array.from({ length: 8 }, (_, step) => {
  const angle = ((step + 0.9) / 8) * 2 * Math.PI;
  const slice = `M50 50V12A38 38 0 ${angle > Math.PI ? 1 : 0} 1 ${50 + 38 * Math.sin(angle)} ${50 - 38 * Math.cos(angle)}Z`;
  return layers([circle(50, 50, 48), '#14181f'], [slice, '#ffe45c']);
});

/** Each team has eight colours, which a larger army uses again. `size` is how many pieces a team has. */
export const pathColour = (index: number, size: number): string =>
  PATH_COLOURS[((index % size) % 8) + (index < size ? 0 : 8)];
