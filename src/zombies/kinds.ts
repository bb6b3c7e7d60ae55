import { chance, onlyKeys, refuse } from '../input/checks.js';
import { colourOf } from '../input/colour.js';
import { InputError } from '../input/input-error.js';
import { clip, show } from '../input/show.js';
import type { UserModule } from '../input/user-module.js';

/** A way to step. The goals are in the west. */
export type Heading = 'north' | 'south' | 'east' | 'west';

/** What a kind's function can see of the game. Rows and columns count from 1. */
export interface Lawn {
  readonly turn: number;
  readonly rows: number;
  readonly columns: number;
  /** The symbol in a cell: `.` if it is empty, and null if it is off the map. */
  at(row: number, column: number): string | null;
  /** The fewest steps over empty cells from a cell to a plant or a goal. It is −1 if there is no way, or if a block or a zombie is there. */
  distance(row: number, column: number): number;
  /** One of a list, drawn evenly from the game's seed. */
  pick<Item>(list: readonly Item[]): Item;
  /** True with this chance, drawn from the game's seed. */
  chance(chance: number): boolean;
}

/** The zombie whose turn it is. */
export interface Zombie {
  readonly row: number;
  readonly column: number;
  /** The cell that is so many cells away. The default is the next one. */
  beside(heading: Heading, cells?: number): [row: number, column: number];
  /** Goes to the next cell, or jumps over what is between to one that is further away. Call it at most once a turn. */
  step(heading: Heading, cells?: number): void;
}

/** A plant whose countdown has reached 0. */
export interface Plant {
  readonly row: number;
  readonly column: number;
  /** Terminates the zombie in a cell, and tells whether there was one. Call it as often as the plant can shoot. */
  hit(row: number, column: number): boolean;
}

/** What every kind has. */
export interface KindBasics {
  /** For the viewer's legend. */
  readonly name?: string;
  /** As in CSS, such as `teal` or `#d9340f`. */
  readonly colour?: string;
  /** A picture to draw in place of the usual one, such as 🐸. */
  readonly emoji?: string;
  /** The chance, each turn, that one appears. The default is 0, or for P, Z, Y and R their usual chance. */
  readonly chance?: number;
}

/** A kind of zombie. One that does not call `step` stays where it is. */
export interface ZombieKind extends KindBasics {
  /** Called once a turn for each zombie of the kind. */
  move(zombie: Zombie, lawn: Lawn): void;
}

/** A kind of plant. Like every plant, it shoots once in K turns. */
export interface PlantKind extends KindBasics {
  /** Called for each plant of the kind when its countdown reaches 0. */
  shoot(plant: Plant, lawn: Lawn): void;
}

/**
 * Your own kinds of zombie and plant, with a capital letter as the key of each. The keys P, Z, Y and R replace the classic kinds.
 * @example
 * ```ts
 * import { type Kinds, ZombieGame } from 'sandtable/zombies';
 *
 * const kinds: Kinds = { H: { name: 'hopper', chance: 1, move: (zombie) => zombie.step('west', 2) } };
 * console.log(new ZombieGame({ kinds, seed: 1 }).run({ turns: 1 }).map.join('').includes('H')); // true
 * ```
 */
export type Kinds = Readonly<Record<string, ZombieKind | PlantKind>>;

/** A kind as plain data, which is how a log has it. */
export interface KindLook extends KindBasics {
  readonly role: 'zombie' | 'plant';
  readonly name: string;
  readonly colour: string;
}

/** The kinds of a logged game, by letter. */
export type Looks = Readonly<Record<string, KindLook>>;

/** How tasks name the file of a sweep's kinds. */
export const KINDS_LABEL = 'kinds';
export const CLASSIC_LETTERS = 'PZYR';
const MOST_NEW_KINDS = 8;
const COLOURS = ['#0b7285', '#c2255c', '#e67700', '#364fc7', '#5c940d', '#862e9c', '#795548', '#1098ad'];

/** The letters that are not those of the classic kinds. */
export const newLetters = (looks: Looks = {}): string[] =>
  Object.keys(looks).filter((letter) => !CLASSIC_LETTERS.includes(letter));

function lookOf(letter: string, kind: ZombieKind & PlantKind, nth: number): KindLook {
  if (!/^[A-Z]$/.test(letter) || 'GOX'.includes(letter))
    refuse("A kind's letter", 'one capital letter other than G, O and X', letter);
  onlyKeys(`the kind ${letter}`, kind, ['name', 'colour', 'emoji', 'chance', 'move', 'shoot']);
  if ((typeof kind.move === 'function') === (typeof kind.shoot === 'function'))
    throw new InputError(`the kind ${letter} needs one function: move for a zombie, or shoot for a plant`);
  const role = typeof kind.move === 'function' ? 'zombie' : 'plant';
  if (Symbol.toStringTag in (role === 'zombie' ? kind.move : kind.shoot))
    throw new InputError(
      `${letter}.${role === 'zombie' ? 'move' : 'shoot'} must be a plain function, with no * or async`,
    );
  if (CLASSIC_LETTERS.includes(letter) && (letter === 'P') !== (role === 'plant'))
    throw new InputError(`${letter} cannot be a ${role}; choose another letter`);
  const text = (field: 'name' | 'emoji', most: number): string =>
    typeof kind[field] === 'string' ? clip(kind[field], most) : refuse(`${letter}.${field}`, 'a text', kind[field]);
  return {
    role,
    name: kind.name === undefined ? `${letter} ${role}` : text('name', 40),
    colour: colourOf(`${letter}.colour`, kind.colour ?? COLOURS[nth % COLOURS.length]),
    ...(kind.emoji !== undefined && { emoji: text('emoji', 16) }),
    ...(kind.chance !== undefined && { chance: chance(`${letter}.chance`, kind.chance) }),
  };
}

/** Checks some kinds, and gives them as plain data. */
export function looksOf(kinds: unknown): Looks {
  if (typeof kinds !== 'object' || kinds === null || Array.isArray(kinds))
    refuse('kinds', 'an object with a kind for each letter', kinds);
  const looks = Object.fromEntries(
    Object.entries(kinds).map(([letter, kind], nth) => [letter, lookOf(letter, kind, nth)]),
  );
  if (newLetters(looks).length > MOST_NEW_KINDS)
    throw new InputError(`there can be ${MOST_NEW_KINDS} new kinds, not ${show(newLetters(looks).join(''))}`);
  return looks;
}

/** The kinds that a user's file exports, checked. */
export function kindsIn({ name, exports }: UserModule): Kinds {
  try {
    if (exports.default === undefined) throw new InputError('it has no default export; write "export default { … }"');
    looksOf(exports.default);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message, { file: name }) : error;
  }
  return exports.default as Kinds;
}
