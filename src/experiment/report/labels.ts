const dropMiddle = (text: string, length: number, at: number): string => {
  const kept = Math.floor(length / 4);
  if (at < length - 2 * kept || at > text.length - 2 * kept) {
    const head = at < length - 2 * kept ? length - kept - 1 : kept;
    return `${text.slice(0, head)}…${text.slice(head + 1 - length)}`;
  }
  const from = Math.max(kept, at - kept);
  return `${text.slice(0, kept - 1)}…${text.slice(from, from + length - 2 * kept)}…${text.slice(1 - kept)}`;
};

function sharedStart(a: string, b = ''): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at;
}

/**
 * Shortens labels to about `length` characters. Each keeps its two ends, and the part where it differs from the most
 * similar label.
 */
export function shortLabels(labels: readonly string[], length: number): string[] {
  const sorted = [...new Set(labels)].sort();
  const short = new Map(
    sorted.map((label, nth) => {
      const at = Math.max(sharedStart(label, sorted[nth - 1]), sharedStart(label, sorted[nth + 1]));
      return [label, label.length <= length ? label : dropMiddle(label, length, at)];
    }),
  );
  const cuts = [...short.values()];
  const isDoubled = (cut: string): boolean => cuts.indexOf(cut) !== cuts.lastIndexOf(cut);
  return labels.map((label, nth) => {
    const cut = short.get(label) as string;
    return cut !== label && isDoubled(cut) ? `${nth + 1}: ${cut}` : cut;
  });
}
