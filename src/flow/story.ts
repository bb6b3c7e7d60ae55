import { counted } from '../input/show.js';
import type { SimulationLog } from '../log/simulation-log.js';
import type { Point, Traveller, Visit } from './visits.js';

/** A line of a process's story. */
export interface Episode extends Point {
  readonly text: string;
}

/** Its waits and services with their lengths, what befell it, and how it ended. `length` words a length of time. */
export function storyOf(
  { events }: SimulationLog,
  id: number,
  traveller: Traveller,
  length: (span: number) => string,
): Episode[] {
  const { start, end, visits } = traveller;
  const last = events[events.length - 1].t;
  const lasting = (from: number, to: number | undefined): string =>
    to === undefined ? `still after ${length(last - from)}` : length(to - from);
  const story: Episode[] = [{ ...start, text: 'Arrives' }];
  let waiting: (Point & { words: string }) | null = null;
  const endWait = (time: number | undefined): void => {
    if (waiting && time !== waiting.time)
      story.push({ ...waiting, text: `${waiting.words}: ${lasting(waiting.time, time)}` });
    waiting = null;
  };
  const queued = new Set(visits.flatMap(({ act, cursor }) => (act === 'queue' ? [cursor] : [])));
  for (let index = start.cursor; index < (end?.cursor ?? events.length); index++) {
    const event = events[index];
    if (!('id' in event) || event.id !== id) continue;
    const at = { time: event.t, cursor: index + 1 };
    if (event.type !== 'note') endWait(event.t);
    if (event.type === 'wait' && event.activity !== 'service' && !queued.has(at.cursor))
      waiting = {
        ...at,
        words:
          event.activity === 'holding'
            ? `Holds${/, with .* down$/s.exec(event.what)?.[0] ?? ''}`
            : `Waits for ${event.what}`,
      };
    else if (event.type === 'interrupt')
      story.push({ ...at, text: `Is ${event.cause.replace(/^interrupted: "?(preempted .*?)"?$/, '$1')}` });
    else if (event.type === 'note') story.push({ ...at, text: `Notes: ${event.text}` });
    else if (event.type === 'end')
      story.push({
        ...at,
        text: event.error === null ? `Ends, after ${length(event.t - start.time)} in all` : `Fails: ${event.error}`,
      });
  }
  endWait(undefined);
  for (const [visit, count] of batches(visits)) {
    const { act, place, loss, time, cursor } = visit;
    const verb = { queue: 'Queues for', stay: 'At', put: 'Puts into', get: 'Takes from' }[act];
    const more =
      act === 'put' || act === 'get'
        ? count > 1
          ? `, ${counted(count, 'time')}`
          : ''
        : `: ${lasting(time, visit.end?.time)}`;
    story.push({
      time,
      cursor,
      text: `${verb} ${place}${more}${loss ? `, then ${loss === 'evicted' ? 'is evicted' : 'gives up'}` : ''}`,
    });
  }
  if (end === null) story.push({ time: last, cursor: events.length, text: 'Is still going when the log ends' });
  return story.sort((a, b) => a.cursor - b.cursor);
}

/** Puts or gets that follow one another at one instant are told once. */
function batches(visits: readonly Visit[]): [Visit, number][] {
  const found: [Visit, number][] = [];
  for (const visit of visits) {
    const last = found.at(-1);
    const { act, place, time } = visit;
    if (
      last &&
      (act === 'put' || act === 'get') &&
      last[0].act === act &&
      last[0].place === place &&
      last[0].time === time
    )
      last[1]++;
    else found.push([visit, 1]);
  }
  return found;
}
