import { chance, onlyKeys, refuse } from '../../input/checks.js';
import { type Uniforms, weightedIndex } from '../../random/samplers.js';
import type { Member, MemberUnits } from './member.js';

/** How a pool's `assign` picks a member. */
export interface AssignOptions {
  /** The member who has had the case so far. */
  owner?: Member | undefined;
  /** The chance that the work stays with its `owner`, if they have the skill. The default is 1. */
  continuity?: number;
  /** The chance that other work goes to whoever has the fewest requests. The default is 0. */
  balance?: number;
  /** Whether the rest goes round in turn, to whoever has gone longest without any, and not by chance. */
  inTurn?: boolean;
  /** Who is passed over, unless all are: those who are `away`, or all who are `off duty`. By default nobody is. */
  skip?: 'away' | 'off duty';
}

/** A member with no limit on its count weighs as much as this many people. */
const MOST_WEIGHT = 1e9;

/** @internal Picks one of the members with a skill. `queueOf` says how many requests wait for one of them by name. */
export function assigned(
  able: readonly MemberUnits[],
  options: AssignOptions,
  queueOf: (units: MemberUnits) => number,
  random: Uniforms,
): Member {
  onlyKeys('assign', options, ['owner', 'continuity', 'balance', 'inTurn', 'skip']);
  const { owner, continuity = 1, balance = 0, inTurn = false, skip } = options;
  if (typeof inTurn !== 'boolean') refuse('assign: inTurn', 'true or false', inTurn);
  if (skip !== undefined && skip !== 'away' && skip !== 'off duty')
    refuse('assign: skip', '"away" or "off duty"', skip);
  if (owner !== undefined && typeof owner?.index !== 'number')
    refuse('assign: owner', 'a member, as assign or timedUse gives it', owner);
  const stays = random.next() < chance('assign: continuity', continuity);
  const isBalanced = random.next() < chance('assign: balance', balance);
  const employed = able.filter(({ capacity, roster }) => capacity > 0 || Number(roster?.ahead()[1]) > 0);
  const present = skip === undefined ? employed : employed.filter((units) => !units.isAway);
  const onDuty = skip === 'off duty' ? present.filter(({ capacity }) => capacity > 0) : present;
  let some = [onDuty, present, employed].find(({ length }) => length > 0) ?? able;
  if (stays && owner !== undefined && some.some(({ member }) => member === owner)) return owner;
  if (isBalanced) {
    const loads = some.map((units) => (queueOf(units) + units.inUse + units.down) / (units.greatest || 1));
    const least = Math.min(...loads);
    some = some.filter((_, nth) => loads[nth] === least);
  }
  if (inTurn) {
    const next = some.reduce((first, units) => (units.lastTurn < first.lastTurn ? units : first));
    next.lastTurn = able.reduce((last, { lastTurn }) => Math.max(last, lastTurn), 0) + 1;
    return next.member;
  }
  let total = 0;
  const totals = some.map(({ caseload, greatest }) => {
    total += caseload * Math.min(greatest || 1, MOST_WEIGHT);
    return total;
  });
  return some[weightedIndex(random, totals)].member;
}
