import type { Traveller } from './visits.js';

/** The processes of one kind. */
export interface Cast {
  readonly name: string;
  /** They stay for the run and work in rounds, as machines do. The others come, pass through and go. */
  readonly resident: boolean;
  readonly members: readonly Traveller[];
}

const MOST_CASTS = 10;

/** An arrival's kind is in the log. For any other process, "patient 12" is a "patient". If that leaves too many kinds, all numbers go. */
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
 * For each process, by its id less 1, the id of the one whose token shows it. A process that its parent waits for, such
 * as a patient's X-ray, is part of that parent. A lone parent that goes nowhere itself is only the source of the others.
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

/** They are there from the start and none ends; or they go in rounds, and are there from the start or mostly stay. */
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

/** Leaves out the processes that only keep a model going, such as a source of customers: those that go nowhere. */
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
    // Without a name or a logged parent, only its starting with the run can tell a source from one who balks.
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
