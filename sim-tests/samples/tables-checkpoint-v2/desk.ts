import { defineModel, Table } from 'sandtable';

export default defineModel({
  data: { calls: './calls.csv' },
  run(sim, _parameters, { calls }) {
    const talk = sim.random('talk').empirical({ values: calls.numbers('talk') });
    const callers = new Table(sim, { name: 'callers' });
    let total = 0;
    sim.track('total', () => total, { every: 1 });
    sim.every(1, () => {
      total += talk.sample();
      callers.add({ total, long: total > 5, kind: 'call' });
    });
    sim.run({ until: 3 });
    return { total };
  },
});
