import type { AnyLog } from '../../src/catalogue.js';
import { refuse, whole } from '../../src/input/checks.js';
import { parseChance, parseNumber } from '../../src/input/parse-chance.js';
import { strategies } from '../../src/wargame/strategies/index.js';
import { WarGame } from '../../src/wargame/war-game.js';
import { CHANCES } from '../../src/zombies/settings.js';
import { ZombieGame } from '../../src/zombies/zombie-game.js';

/** The fields of a form of the start page, with `game`. With its seed, it is all that the address needs to repeat a game. */
export type Recipe = URLSearchParams;

/** Undefined if the field is blank. */
function wholeField(recipe: Recipe, name: string): number | undefined {
  const text = (recipe.get(name) ?? '').trim();
  return text === '' ? undefined : whole(name, Number.isNaN(parseNumber(text)) ? text : parseNumber(text));
}

function playWar(recipe: Recipe): AnyLog {
  const name = recipe.get('strategy') ?? '';
  if (!Object.hasOwn(strategies, name)) refuse('strategy', `one of ${Object.keys(strategies).join(', ')}`, name);
  return WarGame.begin({ teamB: strategies[name as keyof typeof strategies], seed: wholeField(recipe, 'seed') }).log;
}

/** Plays in slices, so that the page stays alive during a large game. */
async function playZombies(recipe: Recipe, wanted: () => boolean): Promise<AnyLog> {
  const numbers = ['rows', 'columns', 'blocks', 'k', 'seed'].map((name) => [name, wholeField(recipe, name)]);
  const chances = CHANCES.map((name) => [name, parseChance(name.toUpperCase(), recipe.get(name) ?? '')]);
  const game = new ZombieGame({
    ...Object.fromEntries([...numbers, ...chances]),
    cautious: recipe.has('cautious'),
    record: true,
  });
  while (game.winner === null && wanted()) {
    for (const until = performance.now() + 50; performance.now() < until && game.step(); );
    await new Promise((resolve) => setTimeout(resolve));
  }
  return game.log();
}

/** Plays a game with the bundled strategies, for as long as it is `wanted`. */
export async function play(recipe: Recipe, wanted: () => boolean): Promise<AnyLog> {
  const game = recipe.get('game');
  if (game === 'war') return playWar(recipe);
  return game === 'zombies' ? playZombies(recipe, wanted) : refuse('game', '"war" or "zombies"', game);
}
