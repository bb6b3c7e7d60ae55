import { counted } from '../input/show.js';
import type { SimulationEvent, SimulationLog, SimulationResult } from '../log/simulation-log.js';
import type { Point, Traveller, Visit } from './visits.js';

/** The most children to include in a story. Each one costs a pass through its part of the log. */
const MOST_CHILDREN = 200;

/** A line of a process's story. */
export interface Episode extends Point {
  readonly text: string;
}

/**
 * A process's story, with that of each process which it started and waited for. `travellers` has all the log's
 * processes, and `length` puts a length of time into words.
 */
export function wholeStoryOf(
  log: SimulationLog,
  id: number,
  travellers: readonly Traveller[],
  length: (span: number) => string,
): Episode[] {
  const children = travellers.flatMap((one, nth) => (one.isJoined && one.parent === id ? nth + 1 : []));
  const ofChildren = children.slice(0, MOST_CHILDREN).flatMap((child) =>
    storyOf(log, child, travellers[child - 1], length)
      .slice(1)
      .map((episode) => ({ ...episode, text: `${travellers[child - 1].name}: ${episode.text}` })),
  );
  return [...storyOf(log, id, travellers[id - 1], length), ...ofChildren].sort((a, b) => a.cursor - b.cursor);
}

/** A place's name with the skills that a wait asked of it, as in "staff (surgeon)". */
function withSkills(place: string, wait: SimulationEvent): string {
  const parts = wait.type === 'wait' ? wait.what.split(/(?<=\)) (?:or|and) | (?:or|and) (?![^(]*\))/) : [];
  const skills = parts.flatMap((part) => (part.startsWith(`${place} (`) ? part.slice(place.length + 2, -1) : []));
  return skills.length > 0 ? `${place} (${skills.join(', ')})` : place;
}

/** One process's waits and services with their lengths, what happened to it, and how it ended. */
export function storyOf(
  { events }: SimulationLog,
  id: number,
  traveller: Traveller,
  length: (span: number) => string,
): Episode[] {
  const { start, end, visits } = traveller;
  const { t: last, places: logged = [] } = events[events.length - 1] as SimulationResult;
  const pools = new Map(logged.map(({ name, members }) => [name, members]));
  const lasting = (from: number, to: number | undefined): string =>
    to === undefined ? `still after ${length(last - from)}` : length(to - from);
  const story: Episode[] = [{ ...start, text: 'Arrives' }];
  let waiting: (Point & { words: string; until?: number }) | null = null;
  const endWait = (time: number | undefined): void => {
    if (waiting && time !== waiting.time)
      story.push({ ...waiting, text: `${waiting.words}: ${lasting(waiting.time, time)}` });
    waiting = null;
  };
  const queued = new Set(visits.flatMap(({ ranks }) => ranks.map(({ cursor }) => cursor)));
  for (let index = start.cursor; index < (end?.cursor ?? events.length); index++) {
    const event = events[index];
    if (('cargo' in event ? event.cargo : 'id' in event && event.id) !== id) continue;
    const at = { time: event.t, cursor: index + 1 };
    if (event.type === 'call') story.push({ ...at, text: `Is to go from ${event.from} to ${event.to} by ${event.by}` });
    if (['withdraw', 'join', 'call', 'board', 'trip'].includes(event.type)) continue;
    // A walk is logged just before its wait.
    if (event.type === 'wait' && waiting?.time === event.t && Number(waiting.until) > event.t) continue;
    if (event.type !== 'note') endWait(event.t);
    if (event.type === 'walk')
      waiting = { ...at, words: `Walks from ${event.from} to ${event.to}`, until: event.until };
    else if (event.type === 'wait' && event.activity !== 'service' && !queued.has(at.cursor) && !event.queues)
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
  for (const group of grouped(visits)) {
    const [{ act, time, cursor }] = group;
    const verb = { queue: 'Queues for', stay: 'At', put: 'Puts into', get: 'Takes from' }[act];
    const server = pools.get(group[0].place)?.[group[0].member ?? -1];
    const places =
      [...new Set(group.map(({ place }) => (act === 'queue' ? withSkills(place, events[cursor - 1]) : place)))].join(
        ' and ',
      ) + (server === undefined ? '' : `, with ${server}`);
    const until = group.some((visit) => visit.end === null)
      ? undefined
      : Math.max(...group.map((visit) => visit.end?.time ?? 0));
    const times = group.length > 1 ? `, ${counted(group.length, 'time')}` : '';
    const more = act === 'put' || act === 'get' ? times : `: ${lasting(time, until)}`;
    const loss = group.find((visit) => visit.loss)?.loss;
    story.push({
      time,
      cursor,
      text:
        loss === 'turned away'
          ? `Is turned away at ${places}`
          : `${verb} ${places}${more}${loss ? `, then ${loss === 'evicted' ? 'is evicted' : 'gives up'}` : ''}`,
    });
  }
  if (end === null) story.push({ time: last, cursor: events.length, text: 'Is still going when the log ends' });
  return story.sort((a, b) => a.cursor - b.cursor);
}

/**
 * Groups the visits that share a line of the story: the queues of one wait, or consecutive puts or gets at one instant.
 */
function grouped(visits: readonly Visit[]): Visit[][] {
  const groups: Visit[][] = [];
  for (const visit of visits) {
    const [last] = groups.at(-1) ?? [];
    const { act, place, time, cursor } = visit;
    const isRepeat = act !== 'stay' && last?.place === place && last.time === time;
    if (last?.act === act && (act === 'queue' ? last.cursor === cursor : isRepeat))
      groups[groups.length - 1].push(visit);
    else groups.push([visit]);
  }
  return groups;
}
