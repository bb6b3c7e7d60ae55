// Forklifts put pallets away, and fetch others for dispatch. Distances are in metres.
//   sandtable run examples/warehouse.ts --set forklifts=3..6
import { defineModel, Fleet, Resource, ratio, Site, share } from 'sandtable';

export default defineModel({
  title: 'Warehouse',
  description: 'How many forklifts does it take for an order to be ready in ten minutes?',
  unit: 'minutes',
  parameters: { forklifts: 4, palletsAnHour: 25 },
  layout: { picture: './warehouse.svg' },
  labels: {
    forklifts: 'Forklifts',
    palletsAnHour: 'Pallets an hour',
    orderTime: 'Time for an order (minutes)',
    utilisation: 'Forklifts busy',
    empty: 'Driving empty',
  },
  run(sim, { forklifts, palletsAnHour }) {
    const aisles = { A: 52, B: 78, C: 104 };
    const places: Record<string, [number, number]> = { receiving: [12, 14], dispatch: [12, 56], wrapper: [30, 56] };
    const paths: [string, string, { oneWay: boolean }?][] = [
      ['dispatch', 'wrapper'],
      ['wrapper', 'receiving'],
    ];
    let [north, south] = ['receiving', 'wrapper'];
    for (const [aisle, x] of Object.entries(aisles)) {
      const [top, middle, bottom] = [`${aisle} north`, `aisle ${aisle}`, `${aisle} south`];
      Object.assign(places, { [top]: [x, 14], [middle]: [x, 35], [bottom]: [x, 56] });
      paths.push([north, top], [top, middle, { oneWay: true }], [middle, bottom, { oneWay: true }], [bottom, south]);
      [north, south] = [top, bottom];
    }
    const site = new Site(sim, { places, paths });
    const handling = sim.random('handling').triangular({ min: 0.3, mode: 0.5, max: 1 });
    const fleet = new Fleet(sim, {
      name: 'forklifts',
      site,
      count: forklifts,
      speed: 90,
      load: handling,
      unload: handling,
    });
    const wrapper = new Resource(sim, { name: 'wrapper' });
    const rack = sim.random('racks').choice({ values: ['aisle A', 'aisle B', 'aisle C'], weights: [3, 2, 1] });
    const gaps = (name: string) => sim.random(name).exponential({ mean: 60 / palletsAnHour });
    let orderTimes = 0;

    function* inbound() {
      yield* fleet.carry('receiving', rack.sample());
    }
    function* outbound() {
      const ordered = sim.now;
      yield* fleet.carry(rack.sample(), 'wrapper');
      yield* wrapper.use(1.5);
      yield* fleet.carry('wrapper', 'dispatch', { priority: -1 });
      orderTimes += sim.now - ordered;
    }
    sim.arrivals(gaps('deliveries'), inbound, { until: 480 });
    const orders = sim.arrivals(gaps('orders'), outbound, { until: 480 });

    // The day's work is finished, however long that takes, so every order counts.
    sim.run();
    const { utilisation, empty } = fleet.statistics();
    return { orderTime: ratio(orderTimes, orders.count), utilisation: share(utilisation), empty: share(empty) };
  },
});
