import { type Art, circle, layers, memo } from '../../../board/art.js';

export const PAPER = '#f4f6fa';
export const INK = '#1d2636';
export const FAINT = '#5d6b82';
export const ALERT = '#b84a00';
export const ROUTE = '#aab6c8';

/** By kind of process. The first seven are Okabe and Ito's, or darker, which most colour-blind people can tell apart. */
export const CAST_COLOURS = [
  '#0072b2',
  '#d55e00',
  '#009e73',
  '#cc79a7',
  '#e69f00',
  '#56b4e9',
  '#222222',
  '#7b3fbf',
  '#8c6d31',
  '#8a94a6',
];

export const tokenArt = memo((cast) => layers([circle(50, 50, 41), CAST_COLOURS[Number(cast)], '#fff', 16]));

const TILE = 'M22 8H78Q92 8 92 22V78Q92 92 78 92H22Q8 92 8 78V22Q8 8 22 8Z';

export const UNIT_ART = {
  busy: layers([TILE, '#a9e3bd', '#2f9457', 10]),
  idle: layers([TILE, '#ffffff', '#aab6c8', 10]),
  down: layers([TILE, '#ffd3cd', '#cf3423', 10], ['M32 32L68 68M68 32L32 68', '', '#cf3423', 11]),
  'off shift': layers([TILE, '#d5dae3'], ['M30 50H70', '', '#8a94a6', 10]),
} as const satisfies Record<string, Art>;

export const PART = layers(['M16 16H84V84H16Z', '#c8923a', '#7c5516', 12]);
export const SHELF = layers(['M16 16H84V84H16Z', '#e6eaf1']);
export const HALO = layers([circle(50, 50, 42), '#ffe45c', INK, 10]);
export const ROUTE_ART = layers(['M4 50H62', '', ROUTE, 24], ['M56 18L98 50L56 82Z', ROUTE]);

export const LOST = '#b3261e';
