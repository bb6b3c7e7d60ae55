import type { EventLog, LogHeader } from '../log/event-log.js';
import type { Position } from './position.js';
import type { Outcome } from './result.js';
import type { WarRules } from './rules.js';
import type { Direction } from './strategy.js';

/** @inline */
type Happening<Type extends string, Fields = unknown> = Readonly<{ t: number; type: Type; piece: string } & Fields>;

/** An order that changes nothing is not logged. */
export type WarEvent =
  /** A crossing starts, resumes or turns. It ends at `due`, unless it is paused. */
  | Happening<'move', { direction: Direction; due: number }>
  | Happening<'hold', { until: number | null }>
  | Happening<'arrive', { x: number; y: number }>
  /** `target` is null for a shot at a cell with nobody to hit. A hit removes the target. */
  | Happening<'shot', { x: number; y: number; target: string | null; hit: boolean }>
  | Happening<'reloaded'>
  | Happening<'note', { text: string }>
  | (Outcome & { readonly t: number; readonly type: 'result' });

/** The settings are the strategies' names. Every piece starts in its base, unless there is a position. */
export type WarLog = EventLog<
  LogHeader<
    'wargame',
    { readonly teamA: string; readonly teamB: string },
    { readonly board: readonly string[]; readonly position?: Position; readonly rules?: WarRules }
  >,
  WarEvent
>;
