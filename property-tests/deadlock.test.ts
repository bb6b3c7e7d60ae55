import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Resource, Simulation } from '../src/index.js';
import { holds } from './support.js';

const step = fc.record({
  resource: fc.nat(2),
  amount: fc.integer({ min: 1, max: 2 }),
  priority: fc.integer({ min: -1, max: 1 }),
  time: fc.nat(3),
  way: fc.constantFrom('plain', 'plain', 'plain', 'race', 'all'),
});
const plans = fc.array(fc.array(step, { minLength: 1, maxLength: 3 }), { minLength: 2, maxLength: 6 });

test('whoever is called deadlocked never ends, and a run that leaves anybody stuck has a deadlock', () => {
  let deadlocks = 0;
  const check = (processes) => {
    const sim = new Simulation();
    const resources = [2, 2, 3].map((capacity) => new Resource(sim, { capacity }));
    function* follow(steps) {
      for (const { resource, amount, priority, time, way } of steps) {
        const request = resources[resource].acquire({ amount, priority });
        if (way === 'race') yield* sim.race({ request, late: sim.holdFor(2) });
        else if (way === 'all') yield* sim.all([request, resources[(resource + 1) % 3].acquire()]);
        else yield* request;
        yield* sim.holdFor(time);
      }
    }
    for (const steps of processes) sim.spawn(follow(steps));
    const accused = new Set();
    for (let until = 0; sim.pending > 0; until++)
      for (const { process } of sim.run({ until }).deadlocked) accused.add(process);
    const { waiting, deadlocked } = sim.run();
    expect(waiting.map(({ process }) => process)).toEqual(expect.arrayContaining([...accused]));
    expect(deadlocked.length > 0).toBe(waiting.length > 0);
    deadlocks += Number(deadlocked.length > 0);
  };
  holds(fc.property(plans, check), 1500);
  expect(deadlocks).toBeGreaterThan(200);
});
