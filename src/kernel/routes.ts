import { nonNegative, onlyKeys, refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { clip, grouped, show } from '../input/show.js';
import type { Distribution } from '../random/draws.js';
import type { Simulation } from './simulation.js';
import type { Steps, Wait } from './wait.js';

/** Where a case can go from one point. With neither `after` nor `split`, that point is its start. */
export interface Route {
  /** The step that it has just done. A pair gives the step before that too, and wins over a row for the last step alone. */
  readonly after?: string | readonly [earlier: string, last: string];
  /** Makes this name a step whose branches run side by side. Each row with that name begins one branch. */
  readonly split?: string;
  /** The weight of each step that can come next. */
  readonly next?: Readonly<Record<string, number | undefined>>;
  /** The weight of going no further: the case ends, or its branch does. */
  readonly end?: number;
}

/** The options of `Routes`. */
export interface RoutesOptions<Activity> {
  /** The name of its random stream. The default is `routes`. */
  readonly name?: string;
  /** Objects of your own, each with a different `name`. */
  readonly activities: readonly Activity[];
  /** A step that has no row is followed by nothing. */
  readonly routes: readonly Route[];
}

/** One step of a drawn path. A split has the paths of its branches. */
interface Step {
  readonly name: string;
  readonly branches: readonly Step[][] | undefined;
}

/** Draws the next step, or null for none. */
type Choice = Distribution<string | null>;

const MAX_STEPS = 1_000_000;
const MAX_DEPTH = 100;

/**
 * The paths that cases take through a process: choices by chance, loops, and steps that run side by side.
 * @example
 * ```ts
 * import { Routes, Simulation } from 'sandtable';
 *
 * const sim = new Simulation();
 * const routes = new Routes(sim, {
 *   activities: [{ name: 'order', time: 1 }, { name: 'food', time: 8 }, { name: 'drinks', time: 3 }],
 *   routes: [
 *     { next: { order: 1 } },
 *     { after: 'order', next: { kitchen: 1 } },
 *     { split: 'kitchen', next: { food: 1 } },
 *     { split: 'kitchen', next: { drinks: 0.7 }, end: 0.3 },
 *   ],
 * });
 * sim.spawn(routes.follow(({ time }) => sim.holdFor(time)));
 * console.log(sim.run().time); // 9
 * ```
 */
export class Routes<Activity extends { readonly name: string }> {
  private readonly activities = new Map<string, Activity>();
  private readonly splits = new Map<string, Choice[]>();
  /** For each step, its choices by the step before it. Null stands for any other. */
  private readonly choices = new Map<string, Map<string | null, Choice>>();
  private readonly first: Choice;
  /** How many steps the path that is being drawn has so far. */
  private drawn = 0;

  constructor(
    private readonly sim: Simulation,
    options: RoutesOptions<Activity>,
  ) {
    onlyKeys('Routes', options, ['name', 'activities', 'routes']);
    const { name = 'routes', activities, routes } = options;
    for (const [key, list] of Object.entries({ activities, routes }))
      if (!Array.isArray(list)) refuse(`Routes: ${key}`, 'a list', list);
    for (const [nth, activity] of activities.entries()) {
      if (typeof activity?.name !== 'string') refuse(`Routes: activity ${nth + 1}`, 'an object with a name', activity);
      if (this.activities.has(activity.name))
        throw new InputError(`Routes: two activities are named ${show(activity.name)}`);
      this.activities.set(activity.name, activity);
    }
    for (const [nth, route] of routes.entries()) {
      onlyKeys(`Routes: route ${nth + 1}`, route, ['after', 'split', 'next', 'end']);
      if (route.split === undefined) continue;
      if (route.after !== undefined || this.activities.has(route.split))
        throw new InputError(`Routes: route ${nth + 1} is a split, so it needs a name of its own, and no "after"`);
      this.splits.set(route.split, []);
    }
    const starts = routes.flatMap((route, nth) => this.add(route, `Routes: route ${nth + 1}`, name));
    if (starts.length !== 1)
      throw new InputError('Routes: just one route must say where a case begins, as { next: { order: 1 } } does');
    [this.first] = starts;
  }

  /**
   * Draws a whole path, and then waits for `perform` to do each of its activities. `previous` and `next` are the steps
   * on either side: an activity, a split, or an empty text if there is none. In a branch, the split comes first.
   */
  follow(perform: (activity: Activity, previous: string, next: string) => Steps<unknown> | Wait<unknown>): Steps {
    if (typeof perform !== 'function') refuse('follow: the work', 'a generator function of an activity', perform);
    this.drawn = 0;
    return this.walk(this.draw(this.first, '', 0), '', perform);
  }

  /** Files a route's choice. It is returned, in a list, only if it is the start. */
  private add({ after, split, next = {}, end = 0 }: Route, place: string, stream: string): Choice[] {
    if (typeof next !== 'object' || Array.isArray(next)) refuse(`${place}: next`, 'a weight for each name', next);
    const values = [...Object.keys(next).map((step) => this.known(step, place)), null];
    const weights = values.map((step) =>
      nonNegative(`${place}: the weight of ${step === null ? 'end' : show(step)}`, step === null ? end : next[step]),
    );
    if (!weights.some(Boolean)) throw new InputError(`${place} needs a weight above 0, in next or as end`);
    const choice = this.sim.random(stream).choice({ values, weights });
    if (split !== undefined) this.splits.get(split)?.push(choice);
    if (after === undefined) return split === undefined ? [choice] : [];
    if (typeof after !== 'string' && after?.length !== 2) refuse(`${place}: after`, 'a name, or a list of two', after);
    const [last, earlier = null] = [after]
      .flat()
      .reverse()
      .map((step) => this.known(step, place));
    const own = this.choices.get(last) ?? new Map<string | null, Choice>();
    if (own.has(earlier)) throw new InputError(`${place} is a second one for what comes after ${show(after)}`);
    this.choices.set(last, own.set(earlier, choice));
    return [];
  }

  private known(step: string, place: string): string {
    if (this.activities.has(step) || this.splits.has(step)) return step;
    const names = clip([...this.activities.keys(), ...this.splits.keys()].map(show).join(', '), 300);
    throw new InputError(`${place} names ${show(step)}, which is no activity or split; there are ${names}`);
  }

  private draw(first: Choice, origin: string, depth: number): Step[] {
    const path: Step[] = [];
    for (let [earlier, name] = [origin, first.sample()]; name !== null; ) {
      const step: string = name;
      if (++this.drawn > MAX_STEPS || depth > MAX_DEPTH)
        throw new InputError(
          `Routes: a case keeps coming back to ${show(step)}; give that loop a way out, since a path has at most ${grouped(MAX_STEPS)} steps`,
        );
      path.push({ name, branches: this.splits.get(name)?.map((branch) => this.draw(branch, step, depth + 1)) });
      const own = this.choices.get(step);
      name = (own?.get(earlier) ?? own?.get(null))?.sample() ?? null;
      earlier = step;
    }
    return path;
  }

  private *walk(path: readonly Step[], origin: string, perform: Parameters<Routes<Activity>['follow']>[0]): Steps {
    for (const [nth, { name, branches }] of path.entries()) {
      const [previous, next] = [path[nth - 1]?.name ?? origin, path[nth + 1]?.name ?? ''];
      if (branches) yield* this.sim.all(branches.map((branch) => this.walk(branch, name, perform)));
      else yield* perform(this.activities.get(name) as Activity, previous, next);
    }
  }
}
