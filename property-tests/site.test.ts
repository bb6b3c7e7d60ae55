import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Simulation, Site } from '../src/index.js';
import { HubLabels } from '../src/log/hub-labels.js';
import { Network } from '../src/log/network.js';
import { Routes } from '../src/log/routes.js';
import { holds } from './support.js';

const plans = fc.integer({ min: 1, max: 25 }).chain((size) =>
  fc.record({
    places: fc.constant(Array.from({ length: size }, (_, nth) => [`${nth}`])),
    paths: fc.array(fc.tuple(fc.nat(size - 1), fc.nat(size - 1), fc.nat(9), fc.boolean()), {
      minLength: 1,
      maxLength: 60,
      size: 'max',
    }),
    distances: fc.constant([]),
  }),
);

test('hub labels give the lengths that a search gives, with one-way paths and places that are cut off', () => {
  holds(
    fc.property(plans, (plan) => {
      const [hubs, routes, places] = [
        new HubLabels(plan, new Network(plan)),
        new Routes(plan),
        [...plan.places.keys()],
      ];
      expect(places.map((to) => places.map((from) => hubs.length(from, to)))).toEqual(
        places.map((to) => [...routes.toward(to).lengths]),
      );
    }),
  );
});

test.each([true, false])('a site with many destinations keeps its given distances (paths: %s)', (hasPaths) => {
  const names = Array.from({ length: 400 }, (_, nth) => `p${nth}`);
  const site = new Site(new Simulation(), {
    places: Object.fromEntries(names.map((name, nth) => [name, [2 * nth, 0]])),
    paths: hasPaths ? names.slice(1).map((name, nth) => [names[nth], name]) : [],
    distances: { p390: { p399: 1000 } },
  });
  expect(names.map((name) => site.distance('p0', name))).toEqual(names.map((_, nth) => 2 * nth));
  expect([site.distance('p390', 'p399'), site.distance('p399', 'p390'), site.distance('p399', 'p399')]).toEqual([
    1000, 1000, 0,
  ]);
});
