// Machines make parts and break down. The repairer has odd jobs too, but drops them for a repair.
//   sandtable run examples/machine-shop.ts --set machines=5..20:5
import { defineModel, Interrupt, Resource, type Steps } from 'sandtable';

export default defineModel({
  title: 'Machine shop',
  description: 'One repairer looks after all the machines, and does odd jobs in between. How many are too many?',
  parameters: { machines: 8, meanUptime: 400, repairTime: 25, minutes: 10_000 },
  labels: {
    machines: 'Machines',
    meanUptime: 'Mean time between breakdowns',
    repairTime: 'Time for a repair',
    minutes: 'Minutes',
    parts: 'Parts made',
    oddJobs: 'Odd jobs done',
  },
  run(sim, { machines, meanUptime, repairTime, minutes }) {
    const repairer = new Resource(sim, { name: 'repairer' });
    let parts = 0;
    let oddJobs = 0;

    /** Works until the time is up or an interrupt comes, and returns the time that is still needed. */
    function* work(time: number): Steps<number> {
      const due = sim.now + time;
      try {
        yield* sim.holdFor(time);
      } catch (error) {
        if (!(error instanceof Interrupt)) throw error;
      }
      return due - sim.now;
    }

    function* machine(name: string): Steps {
      const partTime = sim.random(`${name} parts`).triangular({ min: 8, mode: 11, max: 17 });
      const uptime = sim.random(`${name} uptime`).exponential({ mean: meanUptime });
      for (let left = partTime.sample(); ; ) {
        const breakdown = sim.now + uptime.sample();
        for (; sim.now + left <= breakdown; left = partTime.sample()) {
          yield* sim.holdFor(left);
          parts++;
        }
        left -= breakdown - sim.now;
        yield* sim.holdFor(breakdown - sim.now);
        const lease = yield* repairer.acquire({ priority: 0, preempt: true });
        yield* sim.holdFor(repairTime);
        lease.release();
      }
    }

    for (let number = 1; number <= machines; number++)
      sim.spawn(machine(`machine ${number}`), { name: `machine ${number}` });
    sim.spawn(
      function* () {
        for (; ; oddJobs++) {
          for (let left = 40; left > 0; ) {
            const lease = yield* repairer.acquire({ priority: 1 });
            left = yield* work(left);
            lease.release();
          }
        }
      },
      { name: 'odd jobs' },
    );

    sim.run({ until: minutes });
    return { parts, oddJobs };
  },
});
