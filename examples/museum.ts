// The classic museum: visitors come every 5 to 10 minutes, and stay for about 20.
//   sandtable run examples/museum.ts
import { defineModel, Histogram, Level, share } from 'sandtable';

export default defineModel({
  title: 'Museum',
  description: 'Visitors come every 5 to 10 minutes, and stay for about 20. How many are inside?',
  parameters: { minutes: 6000, meanStay: 20 },
  labels: { minutes: 'Minutes', meanStay: 'Mean stay', occupancy: 'Visitors inside', stays: 'Stays' },
  run(sim, { minutes, meanStay }) {
    const gaps = sim.random('arrivals').uniform({ min: 5, max: 10 });
    // About 32 stays in a million would be negative. Those are drawn again.
    const stay = sim.random('stays').normal({ mean: meanStay, sd: 5, min: 0 });
    const inside = new Level(sim, { name: 'visitors inside' });
    const stays = new Histogram(sim, { from: 5, to: 45, step: 5 });

    sim.arrivals(gaps, function* visitor() {
      const entered = sim.now;
      inside.add(1);
      yield* sim.holdFor(stay.sample());
      inside.add(-1);
      stays.add(sim.now - entered);
    });

    sim.run({ until: 60 }); // The first hour only fills the rooms.
    sim.resetStatistics();
    sim.run({ until: 60 + minutes });
    const shares = stays.bins().map((bin) => [`${bin.from} to ${bin.to}`, share(bin.share)]);
    return { occupancy: inside.statistics().mean, stays: Object.fromEntries(shares.slice(1, -1)) };
  },
});
