import type { Traveller } from './visits.js';

/** A cast is all the processes of one kind, such as the patients. */
export interface Cast {
  readonly name: string;
  /** True if the processes stay for the whole run and work in cycles, as machines do, and do not just pass through. */
  readonly resident: boolean;
  readonly members: readonly Traveller[];
}

const MOST_CASTS = 10;

/**
 * The kind of each process. The log gives an arrival's kind. Other kinds come from names: "patient 12" is a "patient".
 * If that leaves too many kinds, all digits are removed.
 */
export function kindsOf(travellers: readonly Traveller[]): string[] {
  const uses = new Map<string, number>();
  for (const { name } of travellers) uses.set(name, (uses.get(name) ?? 0) + 1);
  const kinds = travellers.map(
    ({ name, kind }) => kind ?? (uses.get(name) === 1 ? name.replace(/[\s#_-]\d+$/, '') : name),
  );
  const few = new Set(kinds).size <= MOST_CASTS;
  return kinds.map((kind) => (few ? kind : kind.replace(/[\s#_-]?\d+/g, '')).trim() || 'process');
}

/**
 * For each process (at index id − 1), the id of the process whose token shows it. A child that its parent waits for,
 * such as a patient's X-ray, is shown as part of the parent. The exception is a parent that is the only one of its kind
 * and visits no place: it is just a source of other processes.
 */
export function ownersOf(travellers: readonly Traveller[]): number[] {
  const kinds = kindsOf(travellers);
  const sizes = new Map<string, number>();
  for (const kind of kinds) sizes.set(kind, (sizes.get(kind) ?? 0) + 1);
  const owners: number[] = [];
  for (const { parent, isJoined } of travellers) {
    const nth = (parent ?? 0) - 1;
    const above = isJoined ? travellers[nth] : undefined;
    const isPart =
      above &&
      (above.kind !== undefined ||
        above.visits.length > 0 ||
        owners[nth] !== parent ||
        (sizes.get(kinds[nth]) !== 1 && kinds[nth] !== 'process'));
    owners.push(isPart ? owners[nth] : owners.length + 1);
  }
  return owners;
}

/**
 * Whether a cast is resident. If its members keep revisiting places, they must all exist from the start, or most must
 * never end. Otherwise they must all exist from the start and never end.
 */
function areResident(members: readonly Traveller[], start: number): boolean {
  const total = (count: (one: Traveller) => number): number => members.reduce((sum, one) => sum + count(one), 0);
  const calls = total(({ visits }) => visits.filter(({ act }) => act !== 'queue').length);
  const inRounds = calls > 2 * total(({ visits }) => new Set(visits.map(({ place }) => place)).size);
  const [original, staying] = [
    members.every((one) => one.start.time === start),
    total(({ end }) => Number(end === null)),
  ];
  return inRounds ? original || 2 * staying > members.length : original && staying === members.length;
}

/**
 * Groups processes into casts. It leaves out those that visit no place and only drive the model, such as a source of
 * customers.
 */
export function castsOf(travellers: readonly Traveller[], start: number, parents: ReadonlySet<Traveller>): Cast[] {
  const groups = new Map<string, Traveller[]>();
  for (const [nth, kind] of kindsOf(travellers).entries())
    if (!groups.get(kind)?.push(travellers[nth])) groups.set(kind, [travellers[nth]]);
  const goes = ({ visits }: Traveller): boolean => visits.length > 0;
  const anyGoes = travellers.some(goes);
  const casts = [...groups].flatMap(([name, all]): Cast[] => {
    const arrive = all.some(({ kind }) => kind !== undefined);
    if (anyGoes && !arrive && !all.some(goes)) return [];
    const resident = !arrive && areResident(anyGoes ? all.filter(goes) : all, start);
    // Without a name or a logged parent, a source looks like a customer who balks, but it starts with the run.
    const isSource = (one: Traveller): boolean =>
      anyGoes &&
      !resident &&
      !goes(one) &&
      one.kind === undefined &&
      (parents.has(one) || ((one.parent === undefined || name === 'process') && one.start.time === start));
    return [{ name, resident, members: all.filter((one) => !isSource(one)) }];
  });
  if (casts.length <= MOST_CASTS) return casts;
  const kept = casts.toSorted((a, b) => b.members.length - a.members.length).slice(0, MOST_CASTS - 2);
  const others = (name: string, resident: boolean): Cast => ({
    name,
    resident,
    members: casts.flatMap((cast) => (cast.resident === resident && !kept.includes(cast) ? cast.members : [])),
  });
  return [...kept, others('other arrivals', false), others('other processes', true)].filter(
    ({ members }) => members.length > 0,
  );
}
