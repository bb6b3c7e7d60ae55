import type { EventLog, LogHeader } from '../log/event-log.js';
import type { Looks } from './kinds.js';
import type { ZombieRules } from './settings.js';
import type { ZombieOutcome, ZombieState } from './state.js';

export const ACTIONS = ['move', 'eat', 'capture', 'shot'] as const;

/** `t` is the turn. Cells are numbered in reading order, from 0. */
export type ZombieEvent =
  /** A zombie steps `from` one cell `to` an empty cell, a plant or a goal; or a plant shoots a zombie. */
  | Readonly<{ t: number; type: 'move' | 'eat' | 'capture' | 'shot'; from: number; to: number }>
  | Readonly<{ t: number; type: 'spawn'; kind: string; at: number }>
  /** `truncated` means that the log was full, and the game went on. */
  | (ZombieOutcome & Readonly<{ t: number; type: 'result'; truncated?: boolean }>);

/** The log of a zombie game. */
export type ZombieLog = EventLog<
  LogHeader<'zombies', ZombieRules & { readonly kinds?: Looks }, ZombieState>,
  ZombieEvent
>;
