import { dayText } from '../../calendar/time-text.js';
import { DAY, HOUR, MILLISECONDS_IN, type TimeUnit, WEEK } from '../../calendar/time-unit.js';
import { arrivalLogOf, coverageIn, hasBareDates } from '../../model/data/arrival-log.js';
import type { Selection } from '../../model/data/selection.js';
import { clockTimes } from '../../model/data/time-column.js';
import { type ArrivalPattern, arrivalPattern } from './arrival-pattern.js';
import { columnCode, literal, type Question, streamName, tableCode, timeColumn } from './subject.js';

/** What `--gaps` finds besides the fits. */
export interface Arrivals {
  readonly pattern: ArrivalPattern;
  /** Code for arrivals at a varying rate, to use in place of a fitted distribution. Null if one rate will do. */
  readonly code: string | null;
  readonly notices: readonly string[];
}

/** A number of hours, as code in a model's unit. */
export function hoursCode(hours: number, unit: TimeUnit): string {
  const length = MILLISECONDS_IN[unit] as number;
  return length > HOUR ? `${hours} / ${length / HOUR}` : String((hours * HOUR) / length);
}

/**
 * The pattern of the arrivals among the rows that meet a question's `where`, and the code that gives a model those
 * rates.
 */
export function arrivalsIn(rows: Selection, question: Question): Arrivals {
  const { gaps = '', where } = question;
  const { columns } = rows;
  const name = timeColumn(columns, gaps);
  const has = { times: !hasBareDates(rows, name), days: clockTimes(columns, name).days !== 'none' };
  const every = has.times ? HOUR : DAY;
  // If the selected rows cover only part of the file's period, count over that part, and add `.between` to the code.
  const { doubt } = coverageIn(rows, name, { every, repeat: DAY });
  const selection = doubt ? rows.between(name, doubt) : rows;
  const between = doubt ? `.between(${columnCode(name)}, '${dayText(doubt[0])}', '${dayText(doubt[1])}')` : '';
  const logOver = (repeat: number): ReturnType<typeof arrivalLogOf> => arrivalLogOf(selection, name, { every, repeat });
  const repeat = arrivalPattern(logOver(DAY), has).variesBy === 'weekday' ? WEEK : DAY;
  const log = logOver(repeat);
  const pattern = arrivalPattern(log, has);
  const [period, cycle] = [every, repeat].map((length) => hoursCode(length / HOUR, columns.unit as TimeUnit));
  const rates = `${tableCode(where)}${between}.rates(${columnCode(name)}, { every: ${period}, repeat: ${cycle} })`;
  // Gaps between bare dates are whole days, and are of no use to a model even if the rate never varies.
  const needsRates = pattern.variesBy !== null || !has.times;
  const code = needsRates
    ? `sim.arrivals(sim.random(${literal(streamName('arrivals', question))}).poissonArrivals({ rate: ${rates} }), customer)`
    : null;
  return { pattern, code, notices: log.notices };
}
