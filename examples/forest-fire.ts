// A fire starts along the west edge of a forest, and spreads to the four neighbours of each burning tree.
//   sandtable run examples/forest-fire.ts --set density=0.55..0.65:0.01
import { defineModel, Grid } from 'sandtable';

export default defineModel({
  title: 'Forest fire',
  description: 'How dense must the trees be for a fire to cross the forest?',
  parameters: { density: 0.6, side: 200 },
  labels: {
    density: 'Share of cells with a tree',
    side: 'Cells along a side',
    crossed: 'Fire crossed',
    burnt: 'Trees burnt',
    ticks: 'Ticks',
  },
  run(sim, { density, side }) {
    const trees = sim.random('trees');
    const forest = new Grid(sim, {
      name: 'forest',
      width: side,
      height: side,
      initial: (x) => (trees.next() >= density ? 'empty' : x === 0 ? 'fire' : 'tree'),
      colours: { empty: 'wheat', tree: 'forestgreen', fire: 'orangered', ash: '#444' },
    });

    let burning = forest.find('fire');
    let crossed = false;
    sim.every(1, () => {
      const caught: typeof burning = [];
      for (const { x, y } of burning) {
        forest.set(x, y, 'ash');
        crossed ||= x === side - 1;
        for (const next of forest.neighbours(x, y)) {
          if (next.value !== 'tree') continue;
          forest.set(next.x, next.y, 'fire');
          caught.push(next);
        }
      }
      burning = caught;
      if (burning.length === 0) sim.stop();
    });

    sim.run();
    return { crossed, burnt: forest.count('ash'), ticks: sim.now };
  },
});
