import jstat from 'jstat';
import { habitsOf } from '../../calendar/arrival-habits.js';
import { type ArrivalLog, ratesOf } from '../../calendar/rates.js';
import { dayText } from '../../calendar/time-text.js';
import { DAY, HOUR, MILLISECONDS_IN, type TimeUnit, WEEK } from '../../calendar/time-unit.js';
import { MONDAY } from '../../calendar/weekdays.js';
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
  /** How the arrivals differ from a Poisson process with those rates, if they do. */
  readonly habits: string | null;
  readonly notices: readonly string[];
}

/** Days count as Poisson's unless their variance is this many times greater, and a test at this level shows it. */
const [LEAST_DISPERSION, SIGNIFICANCE] = [1.25, 0.005];

function habitsText(log: ArrivalLog, every: number, repeat: number): string | null {
  const scale = { origin: MONDAY, unit: HOUR };
  const rates = ratesOf(log, scale, { every: every / HOUR, repeat: repeat / HOUR });
  const { dispersion, degrees, groups } = habitsOf(log, rates, scale, repeat);
  const below = degrees > 0 ? jstat.lowRegGamma(degrees / 2, (degrees * dispersion) / 2) : 0.5;
  const isUnlike = 1 - below < SIGNIFICANCE && dispersion > LEAST_DISPERSION;
  const habits = [
    isUnlike && `the days vary ${Math.sqrt(dispersion).toFixed(1)} times as much as chance alone would make them`,
    groups.length > 1 && 'some come in groups',
  ];
  return habits.filter(Boolean).join(', and ') || null;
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
  const [table, counting] = [
    `${tableCode(where)}${between}`,
    `${columnCode(name)}, { every: ${period}, repeat: ${cycle} }`,
  ];
  const habits = has.days ? habitsText(log, every, repeat) : null;
  const gapsCode = habits
    ? `arrivalsLike(${table}, ${counting})`
    : `poissonArrivals({ rate: ${table}.rates(${counting}) })`;
  // Gaps between bare dates are whole days, and are of no use to a model even if the rate never varies.
  const needsRates = pattern.variesBy !== null || !has.times || habits !== null;
  const code = needsRates
    ? `sim.arrivals(sim.random(${literal(streamName('arrivals', question))}).${gapsCode}, customer)`
    : null;
  return { pattern, code, habits, notices: log.notices };
}
