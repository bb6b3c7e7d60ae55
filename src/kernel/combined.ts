import { refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { Helper } from './helper.js';
import { Hold } from './hold.js';
import { Acquire } from './resources/acquire.js';
import { Party } from './resources/party.js';
import { queuedIn, Request } from './resources/request.js';
import { Team } from './resources/team.js';
import type { Runner } from './runner.js';
import { adviceOn, isSteps } from './steps.js';
import { BaseWait, type Wait, type Waiter } from './wait.js';

/** The type of value that a wait gives. */
export type ResultOf<W> = W extends Wait<infer T> ? T : never;

/** Checking `winner` narrows the type of `value`. */
export type RaceResult<Branches> = {
  [Name in keyof Branches]: { readonly winner: Name; readonly value: ResultOf<Branches[Name]> };
}[keyof Branches];

/** A generator becomes a helper. Anything else is checked by whoever claims it. */
const asWait = (process: Runner, method: string, branch: unknown): unknown =>
  branch instanceof BaseWait || !isSteps(branch) ? branch : new Helper(process, method, branch);

/** Makes requests count once at each place, if any place has several of them. */
function formParty(requests: readonly Request<unknown>[]): void {
  if (new Set(requests.map(({ line }) => line.owner)).size === requests.length) return;
  const party = new Party();
  for (const request of requests) request.party = party;
}

/** A wait made of others. */
export abstract class Combined<T> extends BaseWait<T> implements Waiter {
  private begun = 0;
  /** Beginning one branch can decide an enclosing race, and then the rest must not begin. */
  private withdrawn = false;

  readonly branches: readonly BaseWait<unknown>[];

  /** It claims the waits, which the process must just have made, and keeps the list. */
  constructor(process: Runner, method: string, waits: readonly unknown[]) {
    super(process);
    this.branches = waits as BaseWait<unknown>[];
    let fresh = true;
    for (const wait of waits) {
      if (wait instanceof BaseWait && wait.process === process && wait.waiter === null && wait.settled === false)
        wait.waiter = this;
      else fresh = false;
    }
    // A claimed wait that lies deeper in the chain leaves it when those above it do.
    while (this.earlier !== null && this.earlier.waiter !== null) this.earlier = this.earlier.earlier;
    if (fresh) return;
    process.unclaimed = this.earlier;
    const odd = waits.find((wait) => !(wait instanceof BaseWait));
    throw new InputError(
      `${method} takes new waits, each once, such as sim.holdFor(1) or helper(), without yield* in front of them${adviceOn(odd)}`,
    );
  }

  abstract notify(wait: BaseWait<unknown>, direct: boolean): void;

  begin(): void {
    while (this.begun < this.branches.length && this.withdrawn === false) this.branches[this.begun++].begin();
  }

  withdraw(servedElsewhere?: boolean): void {
    this.withdrawn = true;
    for (let nth = 0; nth < this.begun; nth++)
      if (!this.branches[nth].settled) this.branches[nth].withdraw(servedElsewhere);
  }

  override cleanUp(): void {
    // Last first, so that items return to a store in the order in which they left it.
    for (let nth = this.begun - 1; nth >= 0; nth--) this.branches[nth].cleanUp();
    this.begun = 0;
  }

  override parts(): BaseWait<unknown>[] {
    return this.settled ? [] : this.branches.flatMap((branch) => branch.parts());
  }

  override leaves(): BaseWait<unknown>[] {
    return this.settled ? [] : this.branches.flatMap((branch) => branch.leaves());
  }

  override isWork(): boolean {
    return queuedIn(this).length === 0;
  }

  override service(): string | null {
    return (
      this.branches.map((branch) => (branch.settled ? null : branch.service())).find((name) => name !== null) ?? null
    );
  }

  protected describeAll(joint: string): string {
    return this.branches.map((branch) => branch.describe()).join(joint);
  }

  /** Ends on one branch's result or error. The other branches are undone before the process goes on. */
  protected endOn(branch: BaseWait<unknown>, result: T): void {
    const { branches, begun } = this;
    this.withdraw(branch.failed === false && branch.isRequest());
    this.failed = branch.failed;
    // Whatever encloses this wait must withdraw its own branches too, before anybody else is served.
    this.settle(branch.failed ? (branch.outcome as T) : result);
    for (let nth = begun - 1; nth >= 0; nth--) if (branches[nth] !== branch) branches[nth].cleanUp();
  }
}

/** Waits for the first of several. If some are ready at once, the first listed wins. */
export class Race<T> extends Combined<T> {
  private readonly names: readonly string[];
  private winner: BaseWait<unknown> | null = null;

  constructor(process: Runner, branches: object) {
    const names =
      typeof branches === 'object' && branches !== null && !Array.isArray(branches) ? Object.keys(branches) : [];
    if (names.length === 0) refuse('race: the branches', 'named waits, such as { served, gaveUp }', branches);
    super(
      process,
      'race',
      names.map((name) => asWait(process, 'race', (branches as Record<string, unknown>)[name])),
    );
    this.names = names;
    let others = 0;
    for (const branch of this.branches) if (!(branch instanceof Hold)) others++;
    if (others > 1) formParty(this.rivals());
  }

  /** The requests of which its process wants only one, or one team. */
  rivals(): Request<unknown>[] {
    return this.branches.flatMap((branch) => {
      if (branch instanceof Race) return branch.rivals();
      return branch instanceof All ? branch.teamParts : branch instanceof Request ? [branch] : [];
    });
  }

  notify(branch: BaseWait<unknown>): void {
    this.winner = branch;
    this.endOn(branch, { winner: this.names[this.branches.indexOf(branch)], value: branch.outcome } as T);
  }

  override isRequest(): boolean {
    return this.winner?.isRequest() ?? false;
  }

  override cleanUp(): void {
    if (this.winner === null) super.cleanUp();
    else this.winner.cleanUp();
  }

  override canEnd(possible: (part: BaseWait<unknown>) => boolean): boolean {
    // Endless patience is no way out. By itself, though, an endless hold is how a process waits to be interrupted.
    const ways = this.branches.filter((branch) => !(branch instanceof Hold && branch.time === Infinity));
    return this.settled || ways.length === 0 || ways.some((branch) => branch.canEnd(possible));
  }

  describe(): string {
    return this.describeAll(' or ');
  }
}

/** Waits for every one of several. */
export class All<T> extends Combined<T> {
  private left: number;
  /** Its requests for units and members, and those of any `all` within it. */
  readonly teamParts: Acquire[];

  constructor(process: Runner, waits: readonly unknown[]) {
    if (!Array.isArray(waits)) refuse('all: the waits', 'an array', waits);
    super(
      process,
      'all',
      Array.from(waits, (wait) => asWait(process, 'all', wait)),
    );
    this.left = waits.length;
    this.teamParts = this.branches.flatMap((branch) =>
      branch instanceof All ? branch.teamParts : branch instanceof Acquire && branch.canTeamUp() ? [branch] : [],
    );
    if (this.teamParts.length > 1) formParty(new Team(this.teamParts).parts);
  }

  override begin(): void {
    if (this.left === 0) this.settle([] as T);
    else super.begin();
  }

  notify(branch: BaseWait<unknown>, direct: boolean): void {
    if (branch.failed) this.endOn(branch, [] as T);
    else if (--this.left === 0) this.settle(this.branches.map(({ outcome }) => outcome) as T, direct);
    else if (this.process.wait !== null) this.process.runtime.trace?.wait(this.process, this.process.wait);
  }

  override isRequest(): boolean {
    return this.branches.some((branch) => branch.isRequest());
  }

  override cleanUp(): void {
    if (!this.failed) super.cleanUp();
  }

  override canEnd(possible: (part: BaseWait<unknown>) => boolean): boolean {
    return this.branches.every((branch) => branch.canEnd(possible));
  }

  describe(): string {
    return this.describeAll(' and ');
  }
}
