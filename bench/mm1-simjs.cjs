// node mm1-simjs.cjs CUSTOMERS: the model of mm1.js in simjs, with one entity for each customer.
Object.assign(globalThis, { window: {} });
const name = 'simjs'; // It has no types, so it is loaded by a name that the type checker does not follow.
require(name);
const { Sim, Entity, Facility, Random, DataSeries } = Reflect.get(window, 'Sim');

const count = Number(process.argv[2]);
const start = performance.now();
const sim = new Sim();
const random = new Random(1);
const desk = new Facility('desk', Facility.FCFS, 1);
const stays = new DataSeries('stays');

class Customer extends Entity {
  start() {
    const arrived = this.time();
    this.useFacility(desk, random.exponential(1)).done(() => stays.record(this.time() - arrived));
  }
}

class Source extends Entity {
  start(left = count) {
    if (left === 0) return;
    this.setTimer(random.exponential(0.9)).done(() => {
      sim.addEntity(Customer);
      this.start(left - 1);
    });
  }
}

sim.addEntity(Source);
sim.simulate(Infinity);
console.log((performance.now() - start) / 1000, stays.average());
