// Schelling's model of segregation: a household moves if too few of its neighbours are like it.
//   sandtable run examples/schelling.ts --set wanted=0.1..0.7:0.2
import { defineModel, Grid } from 'sandtable';

const AROUND = { diagonal: true };

export default defineModel({
  title: 'Segregation',
  description: 'A household moves if too few of its neighbours are like it. Does a mild wish divide a town?',
  parameters: { wanted: 0.3, density: 0.9, side: 50, ticks: 30 },
  labels: {
    wanted: 'Like neighbours wanted',
    density: 'Share of homes lived in',
    side: 'Homes along a side',
    ticks: 'Ticks',
    alike: 'Like neighbours',
  },
  run(sim, { wanted, density, side, ticks }) {
    const luck = sim.random('moves');
    const town = new Grid(sim, {
      name: 'town',
      width: side,
      height: side,
      wrap: true,
      initial: () => (luck.next() < density ? luck.pick(['blue', 'orange']) : 'empty'),
      colours: { blue: 'steelblue', orange: 'orange' },
    });
    const homes = town.find().filter(({ value }) => value !== 'empty');
    const numbers = [...homes.keys()];
    const vacant = town.find('empty');

    /** The share of a household's neighbours that are like it. */
    function alike({ x, y, value }: (typeof homes)[number]): number {
      const all = 8 - town.countNeighbours(x, y, 'empty', AROUND);
      return all === 0 ? 1 : town.countNeighbours(x, y, value, AROUND) / all;
    }

    sim.every(1, () => {
      for (const nth of luck.shuffle(numbers)) {
        const home = homes[nth];
        if (alike(home) >= wanted || vacant.length === 0) continue;
        const free = Math.floor(luck.next() * vacant.length);
        homes[nth] = { ...vacant[free], value: home.value };
        vacant[free] = home;
        town.set(home.x, home.y, 'empty');
        town.set(homes[nth].x, homes[nth].y, home.value);
      }
    });

    sim.run({ until: ticks });
    return { alike: homes.reduce((sum, home) => sum + alike(home), 0) / homes.length };
  },
});
