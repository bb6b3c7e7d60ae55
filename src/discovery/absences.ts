// Who was away, as on leave. The queue of such a week would look like a delay if the person counted as on duty and free.
import { sum } from 'simple-statistics';
import { countBelow, slice } from '../calendar/sorted.js';
import type { Span } from '../calendar/step-function.js';
import { log } from '../random/portable-math.js';
import { addTo } from '../stats/groups.js';
import { type Hours, LONGEST_SHIFT, WEEK_HOURS } from './hours.js';
import { percentile, sortedBy, type Task, thinned } from './task.js';

/** An absence lies in a gap of at least this many hours between two of a person's tasks, and has this many working hours. */
const [LEAST_GAP, LEAST_MISSED] = [12, 3];
/** The gap is also as long as this many tasks. */
const LEAST_TASKS = 4;
const MOST_SEEN = 20_000;
/** Somebody was away if the logarithm of the chance that they missed all their turns is below this. */
const UNLIKELY = -10;
/** Or if this many of the others' tasks came from a queue, and this share of them. */
const [LEAST_QUEUED, QUEUED_SHARE] = [3, 0.3];
/** In a shared queue, at most this share of the tasks from it begin while a colleague is idle, as on a break. */
const MOST_WHILE_IDLE = 0.3;
/** If a whole role is idle for more than this share of its time, it does its work in batches, and is not on leave. */
const MOST_IDLE = 0.35;
/** Somebody who is missing for this long at an end of the log has joined, or has left. */
const FOR_GOOD = 6 * WEEK_HOURS;

/** The people of a role, and their tasks. All lists of tasks are in the order of their starts. */
export interface Staff {
  readonly hours: Hours;
  readonly tasks: readonly Task[];
  readonly people: readonly (readonly Task[])[];
  /** What `queuedAmong` gives for the people. */
  readonly queued: readonly Task[];
  /** The mean length of a task, in working hours. */
  readonly taskLength: number;
}

/** A time in which a role had fewer on duty than its headcount. */
export interface Shortage {
  readonly from: number;
  readonly to: number;
  readonly missing: number;
  /** Those of the missing who were away for a while. The others had not joined yet, or had left. */
  readonly away: number;
}

/** The tasks that somebody turned to straight from another, and that did not come from that other. */
export function queuedAmong(people: Staff['people'], tick: number): Task[] {
  return people.flatMap((own) =>
    own.filter(({ claimed, enabled }, nth) => {
      const before = own[nth - 1];
      return nth > 0 && Math.abs(claimed - before.released) <= tick && !(enabled >= before.end - tick);
    }),
  );
}

/** If people often have work waiting while a colleague is there and idle, each has a queue of their own, which says nothing of who is away. */
function shareOneQueue(people: Staff['people'], queued: readonly Task[], leastGap: number, tick: number): boolean {
  const edges: number[][] = [[], []];
  for (const own of people)
    for (let nth = 1; nth < own.length; nth++) {
      const [from, to] = [own[nth - 1].released + tick, own[nth].claimed - tick];
      if (from >= to || to - from >= leastGap) continue;
      edges[0].push(from);
      edges[1].push(to);
    }
  const [[begins, ends], sample] = [edges.map((times) => new Float64Array(times).sort()), thinned(queued, MOST_SEEN)];
  const whileIdle = sample.filter(({ claimed }) => countBelow(begins, claimed) > countBelow(ends, claimed));
  return whileIdle.length <= MOST_WHILE_IDLE * sample.length;
}

/** The absences of each person, in order. One who had not joined yet is away from -Infinity, and one who has left until Infinity. */
export function absencesOf(staff: Staff, tick: number, queues: 'shared' | 'personal'): Span[][] {
  const { hours, tasks, people, taskLength } = staff;
  const leastGap = Math.max(LEAST_GAP, LEAST_TASKS * taskLength);
  const all = queues === 'shared' ? staff.queued : [];
  // If cases stay with their owners, somebody who misses one case misses all of its tasks.
  const tasksATurn = queues === 'shared' ? 1 : tasks.length / new Set(tasks.map(({ caseStart }) => caseStart)).size;
  const queued = all.length > 0 && shareOneQueue(people, all, leastGap, tick) ? all : [];
  const [starts, queuedStarts] = [tasks, queued].map((some) => sortedBy(some, ({ start }) => start));
  const [first, last] = [starts[0], starts[starts.length - 1]];
  const othersShowIt = (span: Span, share: number): boolean => {
    const [turns, fromQueue] = [starts, queuedStarts].map((times) => slice(times, ...span).length);
    return turns * log(1 - share) < UNLIKELY * tasksATurn || fromQueue >= Math.max(LEAST_QUEUED, QUEUED_SHARE * turns);
  };
  const backlogShowsIt = ([, to]: Span): boolean => {
    const next = countBelow(starts, to - tick);
    const backlog = tasks.slice(next, next + LEAST_QUEUED + people.length);
    return (
      backlog.filter(
        (task) => slice(queuedStarts, task.start, task.start + tick).length > 0 && hours.between(task.enabled, to) > 0,
      ).length >= LEAST_QUEUED
    );
  };
  const isEndless = hours.shifts === null;
  const gaps = people.flatMap((own) =>
    own.slice(1, Math.ceil(MOST_SEEN / people.length)).map(({ claimed }, nth) => claimed - own[nth].end),
  );
  const idle = percentile(
    gaps.filter((gap) => gap < leastGap),
    0.95,
  );
  // Without shifts to go by, somebody may have been there and idle at each end of a gap, unless work was queueing.
  const marginAt = (time: number): number => (slice(queuedStarts, time - idle, time + idle).length > 0 ? 0 : idle);
  const spanWithin = (before: number, after: number): Span => {
    const [begin, end] = hours.wholeShiftsBetween(before, after);
    return [
      isEndless || begin - before > LONGEST_SHIFT ? before + marginAt(before) : begin,
      isEndless || after - end > LONGEST_SHIFT ? after - marginAt(after) : end,
    ];
  };
  const withoutCover = new Set<Span>();
  const absences = people.map((own) => {
    const spans: Span[] = [];
    let before = first;
    for (let nth = 0; nth <= own.length; before = Math.max(before, own[nth++]?.end)) {
      const [after, pause] = [own[nth]?.claimed ?? last, own[nth - 1]?.pause];
      if (pause) spans.push(pause);
      if (after - before < leastGap) continue;
      const span = spanWithin(before, after);
      if (hours.between(...span) < LEAST_MISSED) continue;
      const isLasting = after - before >= FOR_GOOD;
      if (slice(starts, span[0], span[1] - tick).length === 0) {
        if (!backlogShowsIt(span)) continue;
        withoutCover.add(span);
        spans.push(span);
      } else if (othersShowIt(span, own.length / tasks.length))
        spans.push([
          nth === 0 && isLasting ? -Infinity : span[0],
          nth === own.length && isLasting ? Infinity : span[1],
        ]);
    }
    return spans;
  });
  const unstaffed = sum([...withoutCover].map((span) => hours.between(...span))) / people.length;
  if (unstaffed <= MOST_IDLE * hours.between(first, last)) return absences;
  return absences.map((spans) => spans.filter((span) => !withoutCover.has(span)));
}

/** When a role of `headcount` people at a time was short of staff, in order. `people` has the absences of each. */
export function shortagesOf(people: readonly (readonly Span[])[], headcount: number): Shortage[] {
  const [absent, gone] = [new Map([[-Infinity, 0]]), new Map<number, number>()];
  for (const [from, to] of people.flat())
    for (const changes of to - from === Infinity ? [absent, gone] : [absent]) {
      addTo(changes, from, 1);
      addTo(changes, to, -1);
    }
  const times = [...absent.keys()].filter((time) => time < Infinity).sort((a, b) => a - b);
  const [present, employed] = [absent, gone].map((changes) => {
    let count = people.length;
    return times.map((time) => {
      count -= changes.get(time) ?? 0;
      return Math.min(headcount, count);
    });
  });
  return times.flatMap((from, nth) => {
    const [missing, away] = [headcount - present[nth], employed[nth] - present[nth]];
    return missing > 0 ? [{ from, to: times[nth + 1] ?? Infinity, missing, away }] : [];
  });
}
