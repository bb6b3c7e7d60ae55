// People take breaks and have other duties, which a log does not show. They look free meanwhile, and the wait looks like a
// delay. But delays let one case overtake another, and a queue does not. So where cases keep their order, they were waiting for staff.
import { sum } from 'simple-statistics';
import { countBelow } from '../calendar/sorted.js';
import type { Span } from '../calendar/step-function.js';
import type { BreakOptions } from '../kernel/index.js';
import { groupBy } from '../stats/groups.js';
import type { Staff } from './absences.js';
import type { FreeSpells } from './free-spells.js';
import type { Hours } from './hours.js';
import { isFirstStep, type Task, thinned, wasOvertaken } from './task.js';
import { MOST_LOAD } from './turnaround.js';

const [LEAST_SEEN, MOST_PROBES] = [20, 2000];
/** Tasks keep their order if at most this share of those that waited together were taken out of turn. */
const MOST_OVERTAKEN = 0.05;
/** A timer keeps the order too, so this share of the tasks must begin at once. */
const LEAST_PROMPT = 0.03;
/** Breaks are left out if they take less than this share of the time. */
const SLIGHT = 0.015;

/** People who share one queue: a role, or one person with a queue of their own. */
export interface Servers extends Pick<Staff, 'tasks' | 'people'> {
  readonly absences: readonly (readonly Span[])[];
  readonly free: FreeSpells;
  /** When they were surely on duty. */
  readonly surely: Hours;
}

export interface Breaks extends BreakOptions {
  /** For each queue: the times in which work was waiting in it, so that nobody can have been free. */
  readonly spells: readonly (readonly Span[])[];
}

export const shareOnBreak = (breaks: BreakOptions | null): number =>
  breaks ? breaks.length / (breaks.every + breaks.length) : 0;

/** Whether more than the odd task waited while somebody looked free. It saves the search in most logs. */
function waitsForIdle({ tasks, free, surely }: Servers, tick: number): boolean {
  const sample = thinned(tasks, MOST_PROBES);
  const waited = sample.filter(({ enabled, claimed }) => surely.between(enabled, free.last(claimed)) > tick);
  return waited.length >= SLIGHT * sample.length;
}

/** The tasks that waited only for staff, in the order in which they began to. */
function undelayedOf({ tasks, surely }: Servers, tick: number): Task[] {
  const following = tasks.filter((task) => !isFirstStep(task));
  return [...groupBy(following, ({ activity }) => activity).values()]
    .flatMap((own) => {
      const together = own.filter(({ enabled }, nth) => enabled < own[nth - 1]?.claimed - tick);
      const inTurn = own.filter((_, nth) => !wasOvertaken(own, nth, tick));
      const prompt = own.filter(({ enabled, claimed }) => surely.isOpen(enabled) && claimed - enabled <= tick);
      const keepOrder = together.length >= LEAST_SEEN && own.length - inTurn.length <= MOST_OVERTAKEN * together.length;
      return keepOrder && prompt.length >= LEAST_PROMPT * own.length ? inTurn : [];
    })
    .sort((a, b) => a.enabled - b.enabled);
}

function spellsOf(undelayed: readonly Task[], tick: number): Span[] {
  const spells: [number, number][] = [];
  for (const { enabled, claimed } of undelayed) {
    const last = spells.at(-1);
    if (last && enabled <= last[1]) last[1] = Math.max(last[1], claimed);
    else if (claimed - enabled > tick) spells.push([enabled, claimed]);
  }
  return spells;
}

/** Of the tasks that ended while other work was waiting: their work in all, and the breaks that came after them. */
function breaksSeen(
  { people, absences, surely, free }: Servers,
  spells: readonly Span[],
  tick: number,
): [number, number[]] {
  const begins = Float64Array.from(spells, ([from]) => from);
  const waitsUntil = (time: number): number => spells[countBelow(begins, time - tick) - 1]?.[1] ?? -Infinity;
  let work = 0;
  const lengths: number[] = [];
  for (const [person, own] of people.entries())
    for (let nth = 1; nth < own.length; nth++) {
      const [{ claimed, released }, back] = [own[nth - 1], own[nth].claimed];
      const [until, gap] = [waitsUntil(released), surely.between(released, back)];
      if (until < released - tick) continue;
      // If nobody looked free while the work waited, this person may have taken over a colleague's paused task.
      if (gap > tick && surely.between(released, free.last(Math.min(until, back))) <= tick) continue;
      if (gap > tick && absences[person].some(([from, to]) => from < back && to > released)) continue;
      work += surely.between(claimed, released);
      // Somebody who next began a task that had not waited came back at some time since the queue ran out.
      if (gap > tick) lengths.push(waitsUntil(back) >= back ? gap : (gap + surely.between(released, until)) / 2);
    }
  return [work, lengths];
}

/** The breaks of a role with these queues. Null if it shows none, or if they would not explain its waits. */
export function breaksOf(
  { tasks, hours, taskLength }: Staff,
  queues: readonly Servers[],
  headcount: number,
  tick: number,
): Breaks | null {
  if (!queues.some((queue) => waitsForIdle(queue, tick))) return null;
  const undelayed = queues.map((queue) => undelayedOf(queue, tick));
  const spells = undelayed.map((own) => spellsOf(own, tick));
  const seen = queues.map((queue, nth) => breaksSeen(queue, spells[nth], tick));
  const [work, lengths] = [sum(seen.map(([own]) => own)), seen.flatMap(([, own]) => own)];
  if (lengths.length < LEAST_SEEN) return null;
  // One long break holds up more work than two short ones, so the long count for more.
  const length = sum(lengths.map((one) => one ** 2)) / sum(lengths);
  const breaks = { every: (work * length) / sum(lengths), length, spells };
  const share = shareOnBreak(breaks);
  const busy = (tasks.length * taskLength) / (headcount * hours.between(tasks[0].start, tasks[tasks.length - 1].start));
  // People who look at their inbox only now and then leave far more waiting than their breaks explain. That is a delay.
  const waitedForIdle = queues.flatMap(({ free, surely }, nth) =>
    undelayed[nth].flatMap(({ enabled, claimed }) =>
      free.last(enabled) >= enabled ? Number(surely.between(enabled, claimed) > tick) : [],
    ),
  );
  const areEnough = sum(waitedForIdle) * (1 - busy) <= 1.5 * share * waitedForIdle.length;
  return share >= SLIGHT && busy + share <= MOST_LOAD && areEnough ? breaks : null;
}
