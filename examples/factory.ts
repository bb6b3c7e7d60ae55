// A press that breaks down and needs set-ups feeds an oven that takes batches, through a buffer that can fill.
//   sandtable run examples/factory.ts --set buffer=6..18:4
import { defineModel, Resource, State, Store, share } from 'sandtable';

export default defineModel({
  title: 'Factory',
  description: 'A press feeds an oven through a buffer. How large should the buffer be?',
  parameters: { buffer: 8, batch: 6, lot: 20, setUp: 12, meanUptime: 240, days: 5 },
  unit: 'minutes',
  labels: {
    buffer: 'Room in the buffer',
    batch: 'Parts in a batch',
    lot: 'Parts between set-ups',
    setUp: 'Set-up (minutes)',
    meanUptime: 'Mean time between breakdowns (minutes)',
    days: 'Days',
    perDay: 'Parts a day',
    press: 'Press',
    operator: 'Operator',
    oven: 'Oven',
    dwell: 'Time in the buffer (minutes)',
  },
  run(sim, { buffer, batch, lot, setUp, meanUptime, days }) {
    const press = new Resource(sim, { name: 'press' });
    const rack = new Store<number>(sim, { name: 'rack', capacity: buffer });
    const operator = new State(sim, { name: 'operator', initial: 'set-up', values: ['set-up', 'pressing', 'blocked'] });
    const stroke = sim.random('stroke').pert({ min: 2, mode: 3, max: 6 });
    const baking = sim.random('baking').triangular({ min: 18, mode: 22, max: 32 });
    const uptime = sim.random('uptime').exponential({ mean: meanUptime });
    const repair = sim.random('repair').lognormal({ mean: 25, sd: 10 });
    let made = 0;

    sim.spawn(function* pressing() {
      for (let part = 0; ; part++) {
        if (part % lot === 0) {
          operator.set('set-up');
          yield* press.use(setUp);
        }
        operator.set('pressing');
        yield* press.use(stroke.sample()); // After a breakdown, it goes on with the time that is left.
        operator.set('blocked');
        yield* rack.put(part);
      }
    });
    sim.spawn(function* breakdowns() {
      for (;;) {
        yield* sim.holdFor(uptime.sample());
        const broken = yield* press.takeDown({ preempt: true });
        yield* sim.holdFor(repair.sample());
        broken.release();
      }
    });
    sim.spawn(function* oven() {
      for (;;) {
        const parts = yield* rack.getMany(batch);
        yield* sim.holdFor(baking.sample());
        made += parts.length;
      }
    });
    sim.track('rack', () => rack.size, { every: 30 });

    sim.run({ until: days * 1440 });
    const { utilisation, down } = press.statistics();
    const { gets, dwell } = rack.statistics();
    const oven = { starved: gets.queue.mean };
    return {
      perDay: made / days,
      press: { utilisation: share(utilisation), down: share(down) },
      operator: operator.shares(),
      oven,
      dwell: dwell.mean,
    };
  },
});
