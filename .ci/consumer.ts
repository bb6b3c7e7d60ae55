// A user's program, compiled and run against the installed package.
import { defineModel, Resource, Simulation, type Steps, Store } from 'sandtable';
import { runArena } from 'sandtable/experiment';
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

const model = defineModel({
  parameters: { patience: 2 },
  run(own, { patience }) {
    const [desk, shelf] = [new Resource(own), new Store<string>(own)];
    shelf.tryPut('book');
    own.spawn(function* () {
      const [lease, item] = yield* own.all([desk.acquire(), shelf.get()]);
      const turn = yield* own.race({ more: shelf.get(), late: own.holdFor(patience + lease.amount + item.length) });
      if (turn.winner === 'more') shelf.tryPut(turn.value.toUpperCase());
    });
    return own.run();
  },
});
check('a model', model.run(new Simulation(), { ...model.parameters }).time === 7);
check('a parameter', model.run(new Simulation(), { ...model.parameters, patience: 3 }).time === 8);
export const arena = async (): Promise<number> => (await runArena({ strategies: ['rush'] })).strategies[0].wins;
