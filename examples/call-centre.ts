// A call centre with three shifts, breaks, and callers who give up. The talk times in calls.csv are made up.
//   sandtable run examples/call-centre.ts --scenario 'late shift' --out calls
import { defineModel, Resource, ratio, share, Table, Timetable } from 'sandtable';

export default defineModel({
  title: 'Call centre',
  description: 'Should one agent move from the day shift to the late shift?',
  parameters: { roster: [2, 9, 5], meanPatience: 5, breakTime: 15, days: 7 },
  scenarios: { today: {}, 'late shift': { roster: [2, 8, 6] }, 'one more': { roster: [2, 10, 5] } },
  data: { calls: './calls.csv' },
  unit: 'minutes',
  labels: {
    roster: 'Agents on each shift',
    meanPatience: 'Mean patience (minutes)',
    breakTime: 'Break (minutes)',
    days: 'Days',
    calls: 'Talk times',
    inTime: 'Answered in time',
    lost: 'Lost',
    wait: 'Mean wait (minutes)',
    utilisation: 'Agents busy',
    onBreak: 'On a break',
  },
  run(sim, { roster, meanPatience, breakTime, days }, { calls }) {
    const daily = (pairs: number[][]) => new Timetable(pairs, { repeat: 1440 });
    const rota = daily(roster.map((agents, shift) => [480 * shift, agents]));
    const demand = daily([
      [0, 0.2],
      [480, 1.5],
      [960, 0.9],
      [1200, 0.4],
    ]);
    const agents = new Resource(sim, { name: 'agents', capacity: rota });
    const talk = sim.random('talk').empirical({ values: calls.numbers('talk') });
    const patience = sim.random('patience').exponential({ mean: meanPatience });
    const callers = new Table(sim, { name: 'callers' });
    let inTime = 0;
    sim.track('queue', () => agents.queueLength, { every: 15 });

    const arrivals = sim.arrivals(sim.random('calls').poissonArrivals({ rate: demand }), function* caller() {
      const [came, length] = [sim.now, talk.sample()];
      const turn = yield* sim.race({ served: agents.acquire(), gone: sim.holdFor(patience.sample()) });
      callers.add({ came, wait: sim.now - came, outcome: turn.winner });
      if (turn.winner === 'served' && sim.now - came <= 0.5) inTime++;
      if (turn.winner === 'served') yield* sim.holdFor(length);
    });

    // Three hours into each shift, its agents take a break one after another, each after finishing a call.
    function* breaks() {
      yield* sim.holdFor(180);
      for (let left = agents.capacity; left > 0; left--) {
        const away = yield* agents.takeDown();
        yield* sim.holdFor(breakTime);
        away.release();
      }
    }
    sim.spawn(breaks);
    sim.arrivals(480, breaks);

    sim.run({ until: days * 1440 });
    for (const { since, down } of agents.waiters())
      if (!down) callers.add({ came: since, wait: sim.now - since, outcome: 'waiting' });
    const { wait, abandoned, utilisation, down } = agents.statistics();
    return {
      inTime: share(inTime, arrivals.count),
      lost: share(abandoned.count, arrivals.count),
      wait: ratio(wait.count * (wait.mean ?? 0), wait.count),
      utilisation: share(utilisation),
      onBreak: share(down),
    };
  },
});
