// The usual distances between two event logs, as the log-distance-measures package defines them. Times are hours from 1970.
/** @typedef {{ activity: string, start: number, end: number }[][]} Cases */

/** The 1-Wasserstein distance between two samples. @param {number[]} first @param {number[]} second */
function wasserstein(first, second) {
  const steps = [
    ...first.map((value) => [value, 1 / first.length]),
    ...second.map((value) => [value, -1 / second.length]),
  ].sort((a, b) => a[0] - b[0]);
  let [area, height] = [0, 0];
  for (let nth = 1; nth < steps.length; nth++) {
    height += steps[nth - 1][1];
    area += Math.abs(height) * (steps[nth][0] - steps[nth - 1][0]);
  }
  return area;
}

/** @param {Cases[]} logs */
function threeGrams(logs) {
  /** @type {Map<string, number>} */
  const differences = new Map();
  let total = 0;
  for (const [side, cases] of logs.entries())
    for (const tasks of cases) {
      const names = [
        '',
        '',
        ...tasks.toSorted((a, b) => a.start - b.start || a.end - b.end).map(({ activity }) => activity),
        '',
        '',
      ];
      for (let nth = 2; nth < names.length; nth++, total++) {
        const key = JSON.stringify(names.slice(nth - 2, nth + 1));
        differences.set(key, (differences.get(key) ?? 0) + (side ? 1 : -1));
      }
    }
  return [...differences.values()].reduce((sum, one) => sum + Math.abs(one), 0) / total;
}

/** NGD, AED, CED, RED and CTD. @param {Cases} first @param {Cases} second */
export function distances(first, second) {
  const logs = [first, second];
  const timesOf = (/** @type {Cases[number]} */ tasks) => tasks.flatMap(({ start, end }) => [start, end]);
  const between = (/** @type {number[][]} */ [a, b]) =>
    a.length && b.length ? wasserstein(a, b) : a.length || b.length ? 23 : 0;
  const hours = logs.map((cases) => cases.flatMap(timesOf).map(Math.floor));
  const byWeekday = [0, 1, 2, 3, 4, 5, 6].map((day) =>
    between(hours.map((all) => all.filter((hour) => Math.floor(hour / 24) % 7 === day).map((hour) => hour % 24))),
  );
  const relative = logs.map((cases) =>
    cases.map(timesOf).flatMap((times) => times.map((time) => Math.floor(time - Math.min(...times)))),
  );
  const cycles = logs.map((cases) => cases.map(timesOf).map((times) => Math.max(...times) - Math.min(...times)));
  const least = Math.min(...cycles.flat());
  return [
    threeGrams(logs),
    between(hours),
    byWeekday.reduce((sum, one) => sum + one) / 7,
    between(relative),
    between(cycles.map((times) => times.map((time) => Math.floor(time - least)))),
  ];
}
