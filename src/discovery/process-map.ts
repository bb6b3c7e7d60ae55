import { Graph, layout } from '@dagrejs/dagre';
import type { Chart } from '../experiment/report/report.js';
import { clip, counted, grouped, plain } from '../input/show.js';
import { addTo } from '../stats/groups.js';
import type { Process } from './process.js';
import type { Arrow, Point } from './routing.js';

const MOST_BOXES = 40;
/** The sizes of a letter and a line of text in pixels, and the most letters in a line. */
const [LETTER, LINE, LONGEST] = [7.6, 17, 44];

const idOf = ({ kind, name }: Point): string => `${kind} ${name}`;

/** A length of time in hours, in the unit that suits it. */
export function hoursText(hours: number): string {
  const [amount, unit] = hours >= 72 ? [hours / 24, 'days'] : hours >= 1 ? [hours, 'h'] : [60 * hours, 'min'];
  return hours > 0 ? `${Number(amount.toPrecision(amount < 0.1 ? 1 : 3))} ${unit}` : 'none';
}

/** The busiest arrows between the busiest points, and each of those points' busiest way in and out. */
function mainArrows(all: readonly Arrow[]): Arrow[] {
  const traffic = new Map<string, number>();
  for (const { from, to, count } of all) for (const point of [from, to]) addTo(traffic, idOf(point), count);
  const points = [...traffic]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_BOXES)
    .map(([id]) => id);
  const ranked = all
    .filter(({ from, to }) => points.includes(idOf(from)) && points.includes(idOf(to)))
    .sort((a, b) => b.count - a.count);
  const needed = (['from', 'to'] as const).flatMap((end) =>
    points.flatMap((id) => ranked.find((arrow) => idOf(arrow[end]) === id) ?? []),
  );
  const kept = new Set([...ranked.slice(0, 2 * points.length), ...needed]);
  return all.filter((arrow) => kept.has(arrow));
}

export function processMap({ routing, activities }: Process): Chart {
  const [loops, all] = [true, false].map((isLoop) =>
    routing.arrows().filter(({ from, to }) => (idOf(from) === idOf(to)) === isLoop),
  );
  const arrows = mainArrows(all);
  const linesOf = ({ kind, name }: Point): string[] => {
    const activity = activities.find((one) => one.name === name);
    if (kind !== 'activity' || !activity)
      return [{ start: 'start', end: 'end', split: 'side by side', join: 'all done', activity: '' }[kind]];
    const times = Object.entries({
      [activity.during ? 'delay*' : 'delay']: activity.delay,
      work: activity.work,
    }).filter(([, hours]) => hours > 0);
    const again = loops
      .filter(({ from }) => from.name === name)
      .map(({ count }) => `repeated ${counted(count, 'time')}`);
    const means = times.map(([what, hours]) => `${what} ${hoursText(hours)}`).join(', ');
    return [clip(plain(name), LONGEST), means, ...again].filter(Boolean);
  };
  const graph = new Graph().setGraph({ ranksep: 40, nodesep: 24, marginx: 12, marginy: 8 });
  const points = new Map(arrows.flatMap(({ from, to }) => [from, to].map((point) => [idOf(point), point])));
  for (const [id, point] of points) {
    const lines = linesOf(point);
    graph.setNode(id, {
      width: 20 + LETTER * Math.max(...lines.map(({ length }) => length)),
      height: 12 + LINE * lines.length,
    });
  }
  const most = Math.max(...arrows.map(({ count }) => count));
  for (const { from, to, count } of arrows)
    graph.setEdge(idOf(from), idOf(to), {
      weight: Math.ceil((8 * count) / most),
      width: LETTER * grouped(count).length,
      height: 10,
      labelpos: 'c',
    });
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  const left =
    arrows.length < all.length ? ` The ${grouped(all.length - arrows.length)} rarest arrows are left out.` : '';
  const star = activities.some(({ during }) => during) ? ' A delay with a * counts working hours only.' : '';
  return {
    type: 'map',
    title: 'A map of the process',
    note: `An arrow says how often it was taken, and a box gives mean times.${star}${left}`,
    x: { label: '', span: [0, width] },
    y: { label: '', span: [0, height] },
    boxes: [...points].map(([id, point]) => {
      const { x, y, width, height } = graph.node(id);
      return { x, y, width, height, text: linesOf(point).join('\n'), isStep: point.kind === 'activity' };
    }),
    arrows: arrows.map(({ from, to, count }) => {
      const { points: corners, x, y } = graph.edge(idOf(from), idOf(to));
      return { corners, x, y, text: grouped(count), share: count / most };
    }),
  };
}
