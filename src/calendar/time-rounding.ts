/** Adding up 100,000 delays can leave a time wrong by this share. */
const SHARE = 1e-11;
/** On a clock that reads in the billions, times that are this far apart are still meant to differ. */
const MOST = 1e-6;

/** How far rounding can have moved a time of this size: 0.1 + 0.2 is meant to be 0.3. */
export function roundingOf(time: number): number {
  return Math.min(SHARE * Math.abs(time), MOST);
}

/** Whether only rounding sets a time apart from an instant. */
export function isAt(time: number, instant: number): boolean {
  return Math.abs(time - instant) <= roundingOf(instant);
}
