// A user's program, compiled and run against the installed package.
import { Simulation, type Steps } from 'sandtable';
import { type Field, fire, move, type Order, type Piece, type Strategy, WarGame } from 'sandtable/wargame';
import { ZombieGame } from 'sandtable/zombies';

export default class Edge implements Strategy {
  decide(piece: Piece, field: Field): Order {
    const [target] = field.targets(piece);
    return target ? fire(target) : move(piece.x > 1 ? 'west' : 'north');
  }
}

function check(what: string, passed: boolean): void {
  if (!passed) throw new Error(`The installed package fails at: ${what}`);
}

const sim = new Simulation({ seed: 1 });
function* child(): Steps<number> {
  yield* sim.holdFor(2);
  return 3;
}
sim.spawn(function* () {
  const delay: number = yield* sim.spawn(child()).join();
  // @ts-expect-error A hold gives nothing, so the types are not `any`.
  const _wrong: string = yield* sim.holdFor(delay);
});
check('the kernel', sim.run().time === 5);
check('the war game', WarGame.begin({ teamB: Edge, seed: 7 }).winner === 'B');
check('zombies', new ZombieGame({ seed: 1 }).run({ turns: 5 }).turns === 5);
