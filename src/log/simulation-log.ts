import type { TimeUnit } from '../input/time-unit.js';
import type { EventLog, LogHeader } from './event-log.js';

/** `service` is a hold while the process has a lease. */
export const ACTIVITIES = ['holding', 'waiting', 'service'] as const;
export type Activity = (typeof ACTIVITIES)[number];

type Happening<Type extends string, Fields> = Readonly<{ t: number; type: Type } & Fields>;

/** `id` is a process's number, counted from 1 in the order of spawning. */
export type SimulationEvent =
  | Happening<'spawn', { id: number; name: string }>
  | Happening<'wait', { id: number; activity: Activity; what: string }>
  | Happening<'interrupt', { id: number; cause: string }>
  | Happening<'end', { id: number; error: string | null }>
  | Happening<'level', { chart: string; series: string; value: number }>
  | Happening<'note', { id: number | null; text: string }>
  | Happening<'result', { ongoing: number; truncated: boolean; error?: string }>;

/** The log of any model: what its processes and resources did. */
export type SimulationLog = EventLog<
  LogHeader<
    'simulation',
    Readonly<Record<string, number | string | boolean | readonly (number | string)[]>>,
    { readonly time: number; readonly unit?: TimeUnit | undefined }
  >,
  SimulationEvent
>;
