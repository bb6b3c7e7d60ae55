import type { TimeUnit } from '../calendar/time-unit.js';
import type { EventLog, LogHeader } from './event-log.js';
import type { SpaceEvent } from './space-events.js';

/** What a process is doing during a wait. */
export type Activity = 'holding' | 'waiting' | 'service';
export const ACTIVITIES: readonly Activity[] = ['holding', 'waiting', 'service'];

/** What a process did that changed a level: it began or ended a stay, lost its lease, or brought or took something. */
export type Passage = 'enter' | 'leave' | 'evicted' | 'put' | 'get';
export const PASSAGES: readonly Passage[] = ['enter', 'leave', 'evicted', 'put', 'get'];

/** Why a process left a queue without being served there. */
export type Withdrawal = 'gave up' | 'served elsewhere' | 'turned away';
export const WITHDRAWALS: readonly Withdrawal[] = ['gave up', 'served elsewhere', 'turned away'];

export const MAX_GRID_SIDE = 2000;

/** A place that has a queue, with figures from its `statistics()` when the log was taken, or a named level. */
export interface LoggedPlace {
  /** The name of its chart. */
  readonly name: string;
  /** How it is drawn: as a `resource`, `store`, `container` or `level`. Any other kind is drawn as a queue alone. */
  readonly kind: string;
  /** The line of its chart that says how full it is. Logs from version 0.2 lack it. */
  readonly fullness?: string | undefined;
  readonly utilisation: number | null;
  /** The part of `utilisation` in which its holders did no work, because they stood in another queue. Absent if none did. */
  readonly blocked?: number | undefined;
  /** The place in whose queue they stood for longest. */
  readonly blockedBy?: string | undefined;
  /** The share of its capacity that was out of service. Absent if none was. */
  readonly down?: number | undefined;
  /** Of a pool: the names of its members. */
  readonly members?: readonly string[] | undefined;
  readonly meanQueue: number | null;
  readonly meanWait: number | null;
  readonly longestQueue: number | null;
}

/** Where the Flow picture puts a model's places. */
export interface Layout {
  /** Each place's centre, by its name: in the pixels of the picture, or without one in any unit. y grows downwards. */
  readonly places?: Readonly<Record<string, readonly [x: number, y: number]>> | undefined;
  /** What to show behind them. In a model, the path of a PNG, JPEG, WebP or SVG file; in a log, a `data:` URL. */
  readonly picture?: string | undefined;
  /** How wide the picture is, in the units of the model's `Site`. By default those are the picture's pixels. */
  readonly width?: number | undefined;
}

/** @inline */
type Happening<Type extends string, Fields> = Readonly<{ t: number; type: Type } & Fields>;

/** `id` is a process's number, counted from 1 in the order of spawning. */
export type SimulationEvent =
  | Happening<
      'spawn',
      {
        id: number;
        name: string;
        /** The process that spawned it; null if none did. */
        parent?: number | null;
        /** For one that `arrivals` started: the name that it shares with the others. */
        kind?: string;
      }
    >
  | Happening<
      'wait',
      {
        id: number;
        activity: Activity;
        what: string;
        queues?: readonly string[];
        /** Its priority in each of the queues, if any is not 0. */
        priorities?: readonly number[];
        /** The queue in which it has gone ahead of its equals, after an eviction. */
        front?: string;
      }
    >
  | Happening<'withdraw', { id: number; place: string; why: Withdrawal }>
  | Happening<'join', { id: number; other: number }>
  | Happening<'interrupt', { id: number; cause: string }>
  | Happening<'end', { id: number; error: string | null }>
  | Happening<
      'level',
      { chart: string; series: string; value: number; by?: number; passage?: Passage; member?: number }
    >
  | Happening<'member', { place: string; member: number; capacity?: number; inUse: number; down: number }>
  | Happening<
      'grid',
      { name: string; width: number; height: number; colours: readonly (readonly [value: string, colour: string])[] }
    >
  | Happening<
      'cells',
      {
        grid: string;
        /** The values that appear for the first time. A grid's labels are numbered from 0, in the order of the log. */
        labels?: readonly string[];
        /** The cells that now hold a label, row by row: how many to skip, how many follow, their labels' numbers, and so on. */
        kinds?: readonly number[];
        /** Likewise, the cells that now hold a number. */
        numbers?: readonly number[];
      }
    >
  | SpaceEvent
  | Happening<'note', { id: number | null; text: string }>
  | Happening<
      'result',
      {
        ongoing: number;
        truncated: boolean;
        error?: string;
        places?: readonly LoggedPlace[];
        resetAt?: number;
        /** How many events came before that reset of the statistics. */
        resetAfter?: number;
        wentOnTo?: number;
      }
    >;

export type SimulationResult = Extract<SimulationEvent, { type: 'result' }>;

/** The log of any model: what its processes and resources did. */
export type SimulationLog = EventLog<
  LogHeader<
    'simulation',
    Readonly<Record<string, number | string | boolean | readonly (number | string)[]>>,
    {
      readonly time: number;
      readonly unit?: TimeUnit | undefined;
      /** The date and time at time 0, as ISO text, if the model has a date. */
      readonly date?: string | undefined;
      readonly layout?: Layout | undefined;
      readonly title?: string | undefined;
    }
  >,
  SimulationEvent
>;

/** A log with what its model says of how to show it. */
export function presented(
  log: SimulationLog,
  { layout, title }: Pick<SimulationLog['header']['start'], 'layout' | 'title'>,
): SimulationLog {
  const start = { ...log.header.start, ...(layout && { layout }), ...(title && { title }) };
  return { ...log, header: { ...log.header, start } };
}
