/** The nth of a sequence of shares from 0 to 1 that spreads evenly, however many are taken. It steps by the golden ratio. */
export const evenShare = (nth: number): number => (0.5 + 0.618034 * nth) % 1;
