const LANGUAGES = ['de', 'de-AT', 'fr', 'es', 'it', 'pt', 'nl', 'da', 'nb', 'sv', 'fi'];
const ENGLISH = 'january february march april may june july august september october november december'.split(' ');

let foreign: Map<string, number> | undefined;

/** The months by their long and short names in the other languages. No two of those use one name for different months. */
function foreignMonths(): Map<string, number> {
  const months = new Map<string, number>();
  for (const language of LANGUAGES) {
    // Some languages have one form for a month alone, and another within a date.
    for (const parts of [{}, { day: 'numeric' } as const]) {
      for (const month of ['long', 'short'] as const) {
        const { format } = new Intl.DateTimeFormat(language, { ...parts, month, timeZone: 'UTC' });
        for (let nth = 0; nth < 12; nth++)
          months.set(/\p{L}{3,}/u.exec(format(Date.UTC(2001, nth)).toLowerCase())?.[0] ?? '', nth + 1);
      }
    }
  }
  return months;
}

/** The number of the month with this name, from 1. NaN if there is none. */
export function monthNamed(word: string): number {
  const name = word.normalize().toLowerCase();
  const english = name.length < 3 ? -1 : ENGLISH.findIndex((month) => month.startsWith(name));
  if (english >= 0) return english + 1;
  foreign ??= foreignMonths();
  return foreign.get(name) ?? Number.NaN;
}
