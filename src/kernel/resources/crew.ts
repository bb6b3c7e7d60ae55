import { sum } from 'simple-statistics';
import type { Rota } from '../../calendar/staffing.js';
import type { Grant } from './lease.js';

/** The number of the shift that has the units which `setCapacity` adds. */
const EXTRA = -1;
/** It stands for an unlimited capacity, which could not be added and subtracted. */
const ENDLESS = 2 ** 40;

/** The people of one row of a rota. */
interface Shift {
  readonly number: number;
  onDuty: number;
  used: number;
  down: number;
}

/** Some people of one shift. */
interface Share {
  readonly shift: Shift;
  units: number;
}

const idleOf = ({ onDuty, used, down }: Shift): number => Math.max(0, onDuty - used - down);
const overtimeOf = ({ onDuty, used, down }: Shift): number => Math.max(0, used + down - onDuty);

/** Takes units off the front of a list, and gives them. */
function takeFrom(shares: Share[], units: number): Share[] {
  const taken: Share[] = [];
  for (let left = units; left > 0 && shares.length > 0; ) {
    const [first] = shares;
    const some = Math.min(left, first.units);
    taken.push({ shift: first.shift, units: some });
    left -= some;
    first.units -= some;
    if (first.units === 0) shares.shift();
  }
  return taken;
}

/**
 * Which shift each unit of a resource belongs to. So one who works late takes nothing from those who have just come, as
 * among the members of a pool. Work goes to whoever has been idle for longest.
 */
export class Crew {
  /** The units that are held beyond what their shifts have on duty. */
  overtime = 0;
  /** The shifts that are on duty or hold a lease. */
  private readonly shifts = new Map<number, Shift>();
  private readonly idle: Share[] = [];
  private readonly shares = new Map<Grant, Share[]>();
  /** The units that the next lease is to have, if it takes another's place. */
  private earmarked: Share[] | null = null;

  constructor(readonly rota: Rota) {}

  /** The units that are down while their shift is on duty. */
  get down(): number {
    return this.total(({ onDuty, down }) => Math.min(down, onDuty));
  }

  /** Those on duty, and those at work beyond that. */
  get staffed(): number {
    return this.total(({ onDuty, used, down }) => Math.max(onDuty, used + Math.min(down, onDuty)));
  }

  /** How many would be free at a later time, if no lease began or ended. */
  roomAt(time: number): number {
    const idle = [...this.rota.onDutyAt(time)].map(([number, onDuty]) =>
      idleOf({ number, used: 0, down: 0, ...this.shifts.get(number), onDuty }),
    );
    return sum(idle);
  }

  /** Whether a shift that is at work now has less room at a later time. */
  isOverworkedAt(time: number): boolean {
    const later = this.rota.onDutyAt(time);
    return [...this.shifts.values()].some(
      (shift) => shift.used > 0 && overtimeOf({ ...shift, onDuty: later.get(shift.number) ?? 0 }) > 0,
    );
  }

  /** Has those on duty whom the rota has at this time. */
  changeShifts(time: number): void {
    const onDuty = this.rota.onDutyAt(time);
    for (const shift of this.shifts.values())
      if (!onDuty.has(shift.number)) this.adjust(shift, 'onDuty', -shift.onDuty);
    for (const [number, count] of onDuty) {
      const shift = this.shiftOf(number);
      this.adjust(shift, 'onDuty', count - shift.onDuty);
    }
  }

  /** Follows `setCapacity`. Those who are idle go home first. */
  resize(capacity: number): void {
    let surplus = this.total(({ onDuty }) => onDuty) - capacity;
    if (surplus < 0) this.adjust(this.shiftOf(EXTRA), 'onDuty', Math.min(-surplus, ENDLESS));
    for (const spareOf of [idleOf, ({ onDuty }: Shift): number => onDuty]) {
      for (const shift of [...this.shifts.values()].reverse()) {
        const units = Math.max(0, Math.min(surplus, spareOf(shift)));
        surplus -= units;
        this.adjust(shift, 'onDuty', -units);
      }
    }
  }

  earmark(lease: Grant): void {
    this.earmarked = this.shares.get(lease)?.map((share) => ({ ...share })) ?? null;
  }

  assign(lease: Grant): void {
    const { earmarked, idle } = this;
    const shares = earmarked?.map(({ shift, units }) => ({ shift: this.shiftOf(shift.number), units })) ?? [];
    for (let nth = 0, left = earmarked ? 0 : lease.amount; left > 0; left -= shares[nth++].units)
      shares.push({ shift: idle[nth].shift, units: Math.min(left, idle[nth].units) });
    this.earmarked = null;
    this.shares.set(lease, shares);
    for (const { shift, units } of shares) this.adjust(shift, lease.isDown ? 'down' : 'used', units);
  }

  /** Of a part of a lease, those in overtime are let go first. */
  release(lease: Grant, amount: number): void {
    const shares = this.shares.get(lease) ?? [];
    if (shares.length > 1) shares.sort((a, b) => overtimeOf(b.shift) - overtimeOf(a.shift));
    for (const { shift, units } of takeFrom(shares, amount)) this.adjust(shift, lease.isDown ? 'down' : 'used', -units);
    if (shares.length === 0) this.shares.delete(lease);
  }

  freedBy(lease: Grant): number {
    return sum((this.shares.get(lease) ?? []).map(({ shift, units }) => (overtimeOf(shift) > 0 ? 0 : units)));
  }

  /** The leases to evict so that nobody works overtime: shift by shift, the least urgent and then the newest. */
  surplus(): Grant[] {
    const excess = new Map([...this.shifts.values()].map((shift) => [shift, overtimeOf(shift)]));
    const work = [...this.shares].filter(([{ isDown, amount }]) => !isDown && amount > 0).reverse();
    work.sort(
      ([a, [ofA]], [b, [ofB]]) =>
        ofA.shift.number - ofB.shift.number || Number(b.isDone()) - Number(a.isDone()) || b.priority - a.priority,
    );
    return work.flatMap(([lease, shares]) => {
      if (!shares.some(({ shift }) => Number(excess.get(shift)) > 0)) return [];
      for (const { shift, units } of shares) excess.set(shift, Number(excess.get(shift)) - units);
      return [lease];
    });
  }

  private total(count: (shift: Shift) => number): number {
    let total = 0;
    for (const shift of this.shifts.values()) total += count(shift);
    return total;
  }

  private shiftOf(number: number): Shift {
    const shift = this.shifts.get(number) ?? { number, onDuty: 0, used: 0, down: 0 };
    this.shifts.set(number, shift);
    return shift;
  }

  private adjust(shift: Shift, field: 'onDuty' | 'used' | 'down', change: number): void {
    const idle = idleOf(shift);
    const overtime = overtimeOf(shift);
    shift[field] += change;
    this.overtime += overtimeOf(shift) - overtime;
    let fewer = idle - idleOf(shift);
    if (fewer < 0) this.idle.push({ shift, units: -fewer });
    for (let nth = 0; fewer > 0; nth++) {
      const share = this.idle[nth];
      const some = share.shift === shift ? Math.min(fewer, share.units) : 0;
      fewer -= some;
      share.units -= some;
      if (share.units > 0) continue;
      if (nth-- === 0) this.idle.shift();
      else this.idle.splice(nth + 1, 1);
    }
    if (shift.onDuty + shift.used + shift.down === 0) this.shifts.delete(shift.number);
  }
}
