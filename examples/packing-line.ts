// A filler puts boxes on a belt that leads to a packer. When the packer jams, the belt fills up and stops the filler.
//   sandtable run examples/packing-line.ts --set metres=2,5,10,20,40
import { Conveyor, defineModel, Resource, Site, share } from 'sandtable';

export default defineModel({
  title: 'Packing line',
  description: 'When the packer jams, the belt fills up and stops the filler. How long must the belt be?',
  unit: 'seconds',
  parameters: { metres: 10 },
  labels: { metres: 'Belt (metres)', boxesAnHour: 'Boxes an hour', utilisation: 'Belt filled' },
  run(sim, { metres }) {
    // The site only tells the viewer where the belt runs.
    new Site(sim, { places: { filler: [0, 0], bend: [0.7 * metres, 0], packer: [0.7 * metres, 0.3 * metres] } });
    const belt = new Conveyor(sim, {
      name: 'belt',
      stops: { filler: 0, bend: 0.7 * metres, packer: metres },
      speed: 0.5,
    });
    const [filler, packer] = ['filler', 'packer'].map((name) => new Resource(sim, { name }));
    const uptime = sim.random('uptime').exponential({ mean: 600 });
    const jam = sim.random('jams').exponential({ mean: 45 });
    let packed = 0;

    function* box() {
      const filling = yield* filler.acquire();
      sim.spawn(box);
      yield* sim.holdFor(5);
      const spot = yield* belt.ride('filler', 'packer', { length: 0.5, stay: true, leaving: filling });
      yield* packer.use(3);
      spot.release();
      packed++;
    }
    sim.spawn(box);
    sim.spawn(function* jams() {
      for (;;) {
        yield* sim.holdFor(uptime.sample());
        const stoppage = yield* packer.takeDown({ preempt: true });
        yield* sim.holdFor(jam.sample());
        stoppage.release();
      }
    });

    sim.run({ until: 4 * 3600 });
    return { boxesAnHour: packed / 4, utilisation: share(belt.statistics().utilisation) };
  },
});
