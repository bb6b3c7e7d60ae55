/** A space between two whole values. The spaces in `1 .. 5`, `5 %` and `6 x 12` are inside a value. */
const BETWEEN_VALUES = /(?<=[\w%\]])(?<![\s\d]x)\s+(?!x[\s\d])(?=[\w+[-]|\.\d)/gi;

/** PowerShell hands over an unquoted `4,6` as `4 6`. This puts back the commas of a list whose items have no spaces. */
export function withCommas(list: string): string {
  return list.includes(',') ? list : list.replace(BETWEEN_VALUES, ',');
}
