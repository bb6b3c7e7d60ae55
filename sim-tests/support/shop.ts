/** A model with a data file, lists, a scenario, a table, a series and a state. */
export const SHOP = {
  'shop/calls.csv': 'Calls;\nkind;Talk\na;1,5\nb;2\nc;7,25',
  'shop/model.ts': `import { defineModel, State, Table } from 'sandtable';
export default defineModel({
  parameters: { roster: [1, 2], tags: ['a'] },
  scenarios: { usual: {}, busy: { roster: [5, 6] } },
  data: { calls: './calls.csv' },
  unit: 'minutes',
  run(sim, { roster }, { calls }) {
    const talk = sim.random('talk').empirical({ values: calls.numbers('talk') });
    const guests = new Table(sim, { name: 'guests' });
    const door = new State(sim, { initial: 'shut' });
    let total = 0;
    sim.track('came', () => total, { every: 60 });
    roster.push(0);
    sim.arrivals(60, function* guest(number) {
      sim.note('\\x1b[2J');
      total += talk.sample();
      if (total > 7 && number === 1) door.set('open');
      guests.add(number === 1 ? { run: -number, note: '=SUM("a",\\nb)' } : { late: true, run: -number, total });
    });
    sim.run({ until: 240 });
    return { total, shifts: roster.length, door: door.shares() };
  },
});`,
};
