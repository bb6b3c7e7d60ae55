/** Whether a list still has the values of a copy that was made of it. This is much quicker than copying it again. */
export function hasValuesOf(list: readonly number[], copy: ArrayLike<number>): boolean {
  if (list.length !== copy.length) return false;
  for (let nth = 0; nth < copy.length; nth++) if (list[nth] !== copy[nth]) return false;
  return true;
}
