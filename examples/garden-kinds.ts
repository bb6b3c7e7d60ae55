// Two new kinds for the zombie game: sandtable zombies play --kinds examples/garden-kinds.ts --view
import type { Kinds } from 'sandtable/zombies';

export default {
  H: {
    name: 'hopper',
    colour: 'deeppink',
    chance: 0.02,
    // It jumps over whatever is in its way, and otherwise wanders west.
    move(zombie, lawn) {
      const ahead = lawn.at(...zombie.beside('west'));
      if (ahead !== '.' && ahead !== 'G' && zombie.column > 2) zombie.step('west', 2);
      else zombie.step(lawn.pick(['north', 'south', 'west', 'west']));
    },
  },
  S: {
    name: 'sniper',
    colour: 'royalblue',
    chance: 0.005,
    // It hits the first zombie to its east, unless a block is in the way.
    shoot(plant, lawn) {
      for (let column = plant.column + 1; column <= lawn.columns; column++)
        if (lawn.at(plant.row, column) === '#' || plant.hit(plant.row, column)) return;
    },
  },
} satisfies Kinds;
