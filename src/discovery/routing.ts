import { sum } from 'simple-statistics';
import { loose } from '../input/loose.js';
import type { Route } from '../kernel/index.js';
import { addTo } from '../stats/groups.js';
import type { Split, Stretch } from './concurrency.js';
import { lastOf, type Task, type Trace } from './task.js';

/** How often each step came next. Null stands for the end. */
type Counts = Map<string | null, number>;

/** A point on the map of a process. A split and its join have the split's name. */
export interface Point {
  readonly kind: 'start' | 'end' | 'activity' | 'split' | 'join';
  readonly name: string;
}

export interface Arrow {
  readonly from: Point;
  readonly to: Point;
  readonly count: number;
}

const total = (counts: Counts): number => sum([...counts.values()]);

function pooled(all: Iterable<Counts>): Counts {
  const counts: Counts = new Map();
  for (const own of all) for (const [step, count] of own) addTo(counts, step, count);
  return counts;
}

function choiceOf(counts: Counts): Pick<Route, 'next' | 'end'> {
  const shareOf = (count: number): number => Number((count / total(counts)).toPrecision(3));
  const next = [...counts]
    .sort((a, b) => b[1] - a[1])
    .flatMap(([step, count]) => (step === null ? [] : [[step, shareOf(count)]]));
  const ends = counts.get(null);
  return { ...(next.length > 0 && { next: Object.fromEntries(next) }), ...(ends && { end: shareOf(ends) }) };
}

/** By how much some counts differ from the usual ones, beyond what chance gives once in a thousand. It is a G-test. */
function surpriseOf(own: Counts, usual: Counts): number {
  const scale = total(own) / total(usual);
  const terms = [...own].map(([step, count]) => 2 * count * Math.log(count / (scale * (usual.get(step) as number))));
  return sum(terms) - (8.5 + 2.5 * (usual.size - 1));
}

/** Follows cases through the structure of a process. It counts their choices, and tells each task what it came after. */
export class Routing {
  private readonly names = new Map<Split, string>();
  private readonly taken: Set<string>;
  /** The first steps of the process, and of each branch. */
  private readonly firsts = new Map<Stretch, Counts>();
  /** For each step: what came next, by the step before it. */
  private readonly choices = new Map<string, Map<string, Counts>>();

  constructor(
    private readonly process: Stretch,
    private readonly activities: readonly string[],
  ) {
    this.taken = new Set(activities.map(loose));
  }

  /** The choices of a case count only if it `isWhole`. */
  follow(trace: Trace, isWhole: boolean): void {
    this.walk(trace, this.process, '', null, trace[0].start, isWhole);
    trace[0].enabled = Number.NaN;
    for (const task of trace) task.caseStart = trace[0].start;
  }

  /** The rows for `Routes`. At most `mostPairs` of them depend on the last two steps. */
  routes(mostPairs: number): Route[] {
    const pairs = [...this.choices].flatMap(([last, byEarlier]) => {
      const usual = pooled(byEarlier.values());
      // The start of a case has no name, so a step that can come first keeps its plain row for that. Otherwise that row is for its commonest way in.
      const ranked = [...byEarlier].sort(
        (a, b) => Number(b[0] === '') - Number(a[0] === '') || total(b[1]) - total(a[1]),
      );
      return ranked
        .slice(1)
        .map(([earlier, counts]) => ({ earlier, last, counts, surprise: surpriseOf(counts, usual) }));
    });
    const kept = pairs
      .filter(({ surprise }) => surprise > 0)
      .sort((a, b) => b.surprise - a.surprise)
      .slice(0, Math.max(0, mostPairs));
    const rowsAfter = (step: string): Route[] => {
      const own = kept.filter(({ last }) => last === step);
      const rest = pooled(
        [...(this.choices.get(step)?.values() ?? [])].filter((counts) => own.every((pair) => pair.counts !== counts)),
      );
      const isEnd = own.length === 0 && [...rest.keys()].every((next) => next === null);
      return [
        ...(isEnd ? [] : [{ after: step, ...choiceOf(rest) }]),
        ...own.map(({ earlier, counts }): Route => ({ after: [earlier, step], ...choiceOf(counts) })),
      ];
    };
    const rowsOf = (stretch: Stretch): Route[] =>
      this.stepsOf(stretch).flatMap((step) => {
        if (typeof step === 'string') return rowsAfter(step);
        const split = this.nameOf(step);
        const starts = step.branches.map((branch) => ({ split, ...choiceOf(this.firsts.get(branch) as Counts) }));
        return [...starts, ...step.branches.flatMap(rowsOf), ...rowsAfter(split)];
      });
    return [choiceOf(this.firsts.get(this.process) as Counts), ...rowsOf(this.process)];
  }

  /** How often cases went from each point to each other. */
  arrows(
    stretch = this.process,
    start: Point = { kind: 'start', name: '' },
    end: Point = { kind: 'end', name: '' },
  ): Arrow[] {
    const leaving = (from: Point, counts: Counts): Arrow[] =>
      Array.from(counts, ([name, count]) => ({
        from,
        to: name === null ? end : { kind: stretch.has(name) ? 'activity' : 'split', name },
        count,
      }));
    const after = (from: Point): Arrow[] => leaving(from, pooled(this.choices.get(from.name)?.values() ?? []));
    const later = this.stepsOf(stretch).flatMap((step) => {
      if (typeof step === 'string') return after({ kind: 'activity', name: step });
      const [split, join] = (['split', 'join'] as const).map((kind) => ({ kind, name: this.nameOf(step) }));
      return [...step.branches.flatMap((branch) => this.arrows(branch, split, join)), ...after(join)];
    });
    return [...leaving(start, this.firsts.get(stretch) as Counts), ...later];
  }

  private stepsOf(stretch: Stretch): (string | Split)[] {
    return [...new Set(this.activities.filter((name) => stretch.has(name)).map((name) => stretch.get(name) ?? name))];
  }

  private nameOf(split: Split): string {
    for (let number = 1; !this.names.has(split); number++) {
      const name = `side by side ${number}`;
      if (!this.taken.has(name)) this.names.set(split, name);
      this.taken.add(name);
    }
    return this.names.get(split) as string;
  }

  private countsAt(stretch: Stretch, earlier: string | null, last: string): Counts {
    if (earlier === null)
      return this.firsts.get(stretch) ?? (this.firsts.set(stretch, new Map()).get(stretch) as Counts);
    const own = this.choices.get(last) ?? (this.choices.set(last, new Map()).get(last) as Map<string, Counts>);
    return own.get(earlier) ?? (own.set(earlier, new Map()).get(earlier) as Counts);
  }

  private walk(
    tasks: Trace,
    stretch: Stretch,
    origin: string,
    firstCause: Task | null,
    since: number,
    counts: boolean,
  ): void {
    let earlier: string | null = null;
    let [last, cause] = [origin, firstCause];
    for (let [from, to] = [0, 1]; from < tasks.length; from = to++) {
      const task = tasks[from];
      const split = stretch.get(task.activity);
      const step = split ? this.nameOf(split) : task.activity;
      if (counts) addTo(this.countsAt(stretch, earlier, last), step);
      if (from > 0 && !stretch.get(tasks[from - 1].activity)) tasks[from - 1].next = step;
      let latest = task;
      if (split) {
        while (to < tasks.length && stretch.get(tasks[to].activity) === split) to++;
        const inside = tasks.slice(from, to);
        for (const branch of split.branches)
          this.walk(
            inside.filter(({ activity }) => branch.has(activity)),
            branch,
            step,
            cause,
            since,
            counts,
          );
        latest = lastOf(inside);
      } else {
        task.previous = last;
        task.cause = cause;
        task.enabled = Math.min(task.start, cause?.end ?? since);
      }
      if (cause === null || latest.end >= cause.end) cause = latest;
      earlier = last;
      last = step;
    }
    if (counts) addTo(this.countsAt(stretch, earlier, last), null);
  }
}
