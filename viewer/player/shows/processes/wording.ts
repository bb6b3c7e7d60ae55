import { type Clock, momentText, timeText } from '../../../../src/calendar/time-text.js';
import type { TimeUnit } from '../../../../src/calendar/time-unit.js';
import { grouped } from '../../../../src/input/show.js';

/** How a model's times and figures are put in words. */
export interface Wording {
  readonly unit: TimeUnit | undefined;
  time(time: number): string;
  /** `time`, to follow "at". */
  moment(time: number): string;
  length(span: number): string;
  number(value: number): string;
}

const number = (value: number): string =>
  Math.abs(value) >= 1000 ? grouped(Math.round(value)) : String(Number(value.toPrecision(3)));

export function wordingFor(clock: Clock): Wording {
  const { unit } = clock;
  return {
    unit,
    time: (time) => timeText(time, clock),
    moment: (time) => momentText(time, clock),
    length: (span) => `${number(span)}${unit ? ` ${number(span) === '1' ? unit.slice(0, -1) : unit}` : ''}`,
    number,
  };
}
