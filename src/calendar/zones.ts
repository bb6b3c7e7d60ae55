import { IANAZone } from 'luxon';
import { DAY, HOUR } from './time-unit.js';
import { midnightBefore, type OffsetAt } from './timestamp.js';

/** Clocks are put forward or back in the small hours, and not twice within this long. */
const LAST_CHANGE_OF_NIGHT = 4 * HOUR;
const LEAST_SEASON = 20 * DAY;

/** The offsets of a time zone. */
export function offsetsOf(name: string): OffsetAt {
  const zone = IANAZone.create(name);
  const atMidnight = new Map<number, number>();
  const remembered = (midnight: number): number =>
    atMidnight.get(midnight) ?? (atMidnight.set(midnight, zone.offset(midnight)).get(midnight) as number);
  return (utc) => {
    // Asking the zone is slow, so that is done for each instant only on a day when its clocks change.
    const usual = remembered(midnightBefore(utc));
    return 60_000 * (usual === remembered(midnightBefore(utc) + DAY) ? usual : zone.offset(utc));
  };
}

/**
 * Finds two timestamps that no one clock could have written, and gives their indexes. Null if the offsets are all alike,
 * or differ only as summer time and winter time do.
 */
export function clashOfOffsets(clock: Float64Array, offsets: Float32Array): [number, number] | null {
  const has = (row: number): boolean => !Number.isNaN(clock[row] + offsets[row]);
  const usual = offsets.find((_, row) => has(row));
  if (offsets.every((offset, row) => offset === usual || !has(row))) return null;
  const utc = clock.map((time, row) => time - offsets[row]);
  const rows = Uint32Array.from(clock.keys())
    .filter(has)
    .sort((a, b) => utc[a] - utc[b]);
  let changed = -Infinity;
  for (let nth = 1; nth < rows.length; nth++) {
    const [before, after] = [rows[nth - 1], rows[nth]];
    if (offsets[before] === offsets[after]) continue;
    const passesNight = clock[before] <= midnightBefore(clock[after]) + LAST_CHANGE_OF_NIGHT;
    const isSeasonal = Math.abs(offsets[after] - offsets[before]) <= HOUR && utc[after] - changed >= LEAST_SEASON;
    if (!passesNight || !isSeasonal) return [before, after];
    changed = utc[before];
  }
  return null;
}
