import { groupBy } from '../../stats/groups.js';
import type { Acquire } from './acquire.js';
import type { Resource } from './resource.js';

/** Whether one resource, or one member of a pool, could serve all these requests at once. */
export type Fits = (resource: Resource, requests: readonly Acquire[]) => boolean;

export const unitsOf = (requests: readonly Acquire[]): number => requests.reduce((sum, { amount }) => sum + amount, 0);

export const suppliesOf = ({ supplier }: Acquire): readonly Resource[] => supplier.members ?? [supplier as Resource];

const hasChoice = ({ supplier }: Acquire): boolean => supplier.members !== undefined;

export const fitsFree: Fits = (resource, requests) => resource.hasRoom(unitsOf(requests));

/** Those that cannot evict take the free units, and the least urgent of the others have the first choice of victims. */
export const inOrderOfTaking = (requests: readonly Acquire[]): Acquire[] =>
  requests.toSorted((a, b) => Number(a.preempt) - Number(b.preempt) || (a.preempt && b.priority - a.priority) || 0);

export const fitsByEvicting: Fits = (resource, requests) => {
  let units = 0;
  return inOrderOfTaking(requests).every(({ amount, preempt, process, priority }) => {
    units += amount;
    return (
      resource.hasRoom(units) || (preempt && resource.victims(process, priority, resource.shortOf(units)).length > 0)
    );
  });
};

/**
 * Whether each request can be given a resource that serves it. It is a bipartite matching by augmenting paths: a request
 * that finds no room takes the place of one that can go elsewhere.
 */
export function canMatch(
  requests: readonly Acquire[],
  fits: Fits,
  candidatesOf: (request: Acquire) => Iterable<Resource>,
): boolean {
  const given = groupBy(
    requests.filter((request) => !hasChoice(request)),
    ({ supplier }) => supplier as Resource,
  );
  for (const [resource, own] of given) if (!fits(resource, own)) return false;
  const place = (request: Acquire, moved: Set<Acquire>): boolean => {
    moved.add(request);
    for (const resource of candidatesOf(request)) {
      const all = [...(given.get(resource) ?? []), request];
      if (!fits(resource, all)) continue;
      given.set(resource, all);
      return true;
    }
    for (const resource of candidatesOf(request)) {
      for (const other of given.get(resource) ?? []) {
        if (moved.has(other) || !hasChoice(other)) continue;
        const before = given.get(resource) as Acquire[];
        const swapped = [...before.filter((one) => one !== other), request];
        if (!fits(resource, swapped)) continue;
        given.set(resource, swapped);
        if (place(other, moved)) return true;
        given.set(resource, before);
      }
    }
    return false;
  };
  return requests.every((request) => !hasChoice(request) || place(request, new Set()));
}
