/** The text of a first strategy, in TypeScript or in JavaScript. */
export function starter(typed: boolean): string {
  const imports = typed ? "\nimport type { Field, Order, Piece, Strategy } from 'sandtable/wargame';" : '';
  const types = "  /** @type {import('sandtable/wargame').Strategy['decide']} */\n";
  return `import { fire, hold, move } from 'sandtable/wargame';${imports}

// Your Team B. Get any piece into base A, at 1@1, before
// Team A gets one into yours. Each game makes a new
// instance, so its fields are your memory for one game.
export default class MyTeam ${typed ? 'implements Strategy ' : ''}{
  // Called for each of your pieces whenever something has
  // happened. Return its order.
${typed ? '  decide(piece: Piece, field: Field): Order {' : `${types}  decide(piece, field) {`}
    // Shoot if anyone is in range. A shot costs 1 of
    // reloading, so it is not always worth it.
    const [target] = field.targets(piece);
    if (target) {
      // Notes appear in the game's list of events.
      field.note(\`aiming at \${target.id}\`);
      return fire(target);
    }

    // Otherwise take the fastest way to the enemy base.
    // To try: Team A's runners come along the bottom row.
    // Who will stop them?
    const direction = field.toward(piece, field.enemyBase);
    return direction ? move(direction) : hold();
  }
}
`;
}
