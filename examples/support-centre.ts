// A call centre whose agents have different skills and shifts, fed from a raw log and a rota. Both are made up.
//   sandtable compare examples/support-centre.ts --out support
import { defineModel, Pool, ratio, share, Tally, Timetable } from 'sandtable';

const DAY = 24 * 60;
const TOPICS = ['sales', 'billing', 'faults'];

export default defineModel({
  title: 'Support centre',
  description: 'Is it better to train the front team to fix faults, or to hire another senior?',
  parameters: { crossTrained: false, seniors: 1, patience: 5, lines: 6 },
  scenarios: { today: {}, 'train the front team': { crossTrained: true }, 'another senior': { seniors: 2 } },
  data: { log: './support-log.csv', rota: './support-rota.csv' },
  labels: {
    crossTrained: 'Front team trained for faults',
    seniors: 'Seniors',
    patience: 'Mean patience (minutes)',
    lines: 'Lines for waiting',
    log: 'Call log',
    rota: 'Rota',
    inTime: 'Answered within 30 s',
    lost: 'Lost',
    faultsWait: 'Wait for faults (minutes)',
  },
  unit: 'minutes',
  run(sim, { crossTrained, seniors, patience, lines }, { log, rota }) {
    const shiftsOf = (team: string) => rota.where({ team }).shifts({ from: 'From', to: 'To', count: 'Count' });
    const seniorShift = Timetable.shifts([{ from: 9 * 60, to: 18 * 60, count: seniors }], { repeat: DAY });
    const agents = new Pool(sim, {
      name: 'agents',
      members: [
        { name: 'front', skills: crossTrained ? TOPICS : ['sales', 'billing'], count: shiftsOf('front') },
        { name: 'technical', skills: ['faults'], count: shiftsOf('technical') },
        { name: 'senior', skills: TOPICS, count: seniorShift, speed: 1.25 },
      ],
    });
    const inTime = new Tally(sim, { name: 'answered in time', every: 60, repeat: DAY });
    let [calls, quick] = [0, 0];

    for (const skill of TOPICS) {
      const own = log.where({ topic: skill });
      const talk = sim
        .random(`${skill} talk`)
        .empirical({ values: own.durations('answered', 'ended', { missing: 'skip' }) });
      const patient = sim.random(`${skill} patience`).exponential({ mean: patience });
      const gaps = sim.random(skill).poissonArrivals({ rate: own.rates('called', { every: 60, repeat: DAY }) });

      function* caller() {
        const [came, length] = [sim.now, talk.sample()];
        const lease = yield* agents.tryAcquire({ skill, maxQueue: lines, patience: patient.sample() });
        const wasQuick = lease !== null && sim.now - came <= 0.5;
        inTime.add(wasQuick, came);
        [calls, quick] = [calls + 1, quick + Number(wasQuick)];
        if (lease) yield* sim.holdFor(length / lease.member.speed);
      }
      sim.arrivals(gaps, caller, { name: `${skill} call`, until: DAY });
    }

    sim.run();
    const { abandoned, refused, skills } = agents.statistics();
    const { count, mean } = skills.faults.wait;
    const faultsWait = ratio(count * (mean ?? 0), count);
    return { inTime: share(quick, calls), lost: share(abandoned.count + refused, calls), faultsWait };
  },
});
