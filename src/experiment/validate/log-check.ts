import { daysIn, lengthOf } from '../../calendar/coverage.js';
import type { Span } from '../../calendar/step-function.js';
import { dayText, isoText } from '../../calendar/time-text.js';
import { DAY } from '../../calendar/time-unit.js';
import { instantOf, midnightBefore } from '../../calendar/timestamp.js';
import { weekdayOf } from '../../calendar/weekdays.js';
import { refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { parseNumber } from '../../input/parse-chance.js';
import { counted, show } from '../../input/show.js';
import { countWhile } from '../../log/replay.js';
import { Columns } from '../../model/data/columns.js';
import type { DataFiles } from '../../model/data/data-file.js';
import { Selection } from '../../model/data/selection.js';
import type { Outline } from '../../model/model.js';
import type { Setting } from '../../model/parameters.js';
import type { Draws } from '../../random/draws.js';
import type { Bench } from '../lab.js';
import { modelTask } from '../model-source.js';
import { CHECK, type Row } from '../plan.js';
import { type Case, shifted } from './cases.js';
import type { Design, Job, Reach } from './design.js';
import { type LogFigure, logFigures } from './log-figures.js';
import { type ObservedLog, observedLog } from './observed-log.js';
import { MOST_PIECES, piecesOf } from './pieces.js';

/** The runs that show how much time a run covers. They are a task of their own, in this heat. */
const [PILOTS, PILOT_HEAT] = [5, 1];

/** The time from which a log is hidden from the model: a date, or the midnight nearest to a share of its cases. */
function splitOf(
  { cases, spans, file }: ObservedLog,
  split: string | number,
  order: Parameters<typeof instantOf>[2],
): number {
  const share = typeof split === 'number' ? split : /^[\d.]+\s*%?$/.test(split) ? parseNumber(split) : null;
  if (share !== null && !(share > 0 && share < 1))
    refuse('The split', 'a date, or a share of the log such as 80%', split);
  const time =
    share === null
      ? instantOf('The split', split, order)
      : midnightBefore(cases[Math.floor(share * cases.length)].start + DAY / 2);
  const [first, last] = [spans[0][0], spans[spans.length - 1][1]];
  if (time > cases[0].start && time > first && time < last) return time;
  throw new InputError(
    `a split at ${dayText(time)} leaves no rows on one side; the log goes from ${dayText(first)} to ${dayText(last - 1)}`,
    { file },
  );
}

/** A log like this one, in which each day has the cases of a day that is drawn from those of its weekday. */
function resampled(cases: readonly Case[], spans: readonly Span[], random: Draws): Case[] {
  const days = daysIn(spans);
  const isWhole = (day: number): boolean => spans.some(([from, to]) => from <= day && day + DAY <= to);
  const whole = days.filter(isWhole);
  const peers = Array.from({ length: 7 }, (_, weekday) => whole.filter((day) => weekdayOf(day) === weekday));
  return days.flatMap((day) => {
    const source = isWhole(day) ? random.pick(peers[weekdayOf(day)]) : day;
    const [first, last] = [source, source + DAY].map((time) => countWhile(cases, ({ start }) => start < time));
    return cases.slice(first, last).map((one) => shifted(one, day - source));
  });
}

interface Checked {
  readonly log: ObservedLog;
  /** The time from which the model does not see the log. -Infinity if it sees all. */
  readonly split: number;
  design: Design;
}

/** The logs of a model's `observed`, and the plan for measuring them and the model's runs alike. */
export class LogCheck {
  private readonly checks: Checked[];
  private readonly hidden: Job['hidden'];
  private readonly pilots: Row[] = [];
  private pilotTask = -1;

  constructor({ observed = {}, unit }: Outline, data: DataFiles, split?: string | number) {
    const entries = Object.entries(observed);
    if (entries.length === 0)
      throw new InputError(
        "the model names no log to check it against; give it a Table, and pair that with a data file, as in observed: { visits: { data: 'log', times: { came: 'Arrived', left: 'Left' } } }",
      );
    this.checks = entries.map(([table, one]) => {
      const { content, file } = data[one.data];
      if (typeof content === 'string')
        throw new InputError('it is JSON, and a model can be checked only against a table', { file });
      const log = observedLog(new Selection(new Columns(content, unit)), one);
      const design = { table, prefix: entries.length > 1 ? `${table}: ` : '', ...log.shape, pieces: [] };
      return {
        log,
        design,
        split: split === undefined ? -Infinity : splitOf(log, split, content.options.dates || undefined),
      };
    });
    this.hidden = (split === undefined ? [] : entries).map(([, { data: name, times }], nth) => ({
      data: name,
      column: Object.values(times)[0],
      from: isoText(this.checks[nth].split),
    }));
  }

  /** What to add to a setting, so that each of its runs imitates the logs. */
  get job(): Setting {
    return { [CHECK]: JSON.stringify({ designs: this.checks.map(({ design }) => design), hidden: this.hidden }) };
  }

  /** Takes note of a run, and says whether it was one of the pilots. */
  watch(task: number, row: Row): boolean {
    if (task === this.pilotTask) this.pilots.push(row);
    return task === this.pilotTask;
  }

  /** Makes a few runs to see how much time one covers, and cuts the logs into pieces to match. */
  async survey(bench: Bench, setting: Setting): Promise<void> {
    this.pilotTask = bench.add({ ...modelTask({ ...setting, ...this.job }), heat: PILOT_HEAT });
    await bench.extend([[this.pilotTask, PILOTS]]);
    const outcomes = this.pilots.flatMap((row) => ('outcome' in row ? [row.outcome] : []));
    if (outcomes.length === 0) throw new InputError(bench.summary(this.pilotTask).failures[0].error);
    for (const check of this.checks) {
      const { log, split, design } = check;
      const reaches = outcomes.map((outcome): Reach => JSON.parse(String(outcome[design.table])));
      if (reaches.every(({ first }) => first === null))
        throw new InputError(
          `the runs add no row with a time in ${show(design.steps[0])} to the table ${show(design.table)}`,
        );
      check.design = { ...design, pieces: piecesOf(log, reaches, split) };
      if (check.design.pieces.length === 0)
        throw new InputError(
          'the runs and the log share no whole hour of the week, once the warm-up and the unfinished cases are left out; run the model for longer, such as for two weeks',
          { file: log.file },
        );
    }
  }

  /** The figures of the logs. With `random`, those of a bootstrap sample of their days. */
  figures(random?: Draws): LogFigure[] {
    return this.checks.flatMap(({ log, design }) => {
      const cases = random ? resampled(log.cases, log.spans, random) : log.cases;
      return logFigures(design, () => cases);
    });
  }

  /**
   * How many times the log's own chance the gaps have. After a split, the model's inputs come from the earlier rows, and so
   * carry the chance of those.
   */
  get inflation(): number {
    const each = this.checks.map(({ log: { spans }, split, design }) =>
      split === -Infinity
        ? 1
        : 1 + Math.min(1, lengthOf(design.pieces.map(({ from, until }) => [from, until])) / (split - spans[0][0])),
    );
    return Math.max(...each);
  }

  /** What is compared, in a sentence or two for each log. */
  notes(): string[] {
    return this.checks.map(({ log, split, design: { pieces, table, paths } }) => {
      const days = Number((lengthOf(pieces.map(({ from, until }) => [from, until])) / DAY).toFixed(1));
      return [
        `The table ${show(table)} is compared with ${counted(days, 'day')} of ${log.file}, from ${dayText(pieces[0].from)} to ${dayText(pieces[pieces.length - 1].until - 1)}.`,
        split > -Infinity && `The model saw only the rows before ${isoText(split).replace(/T00:00(:00)?$/, '')}.`,
        pieces.length > 1 && `It takes ${pieces.length} runs to imitate them once.`,
        pieces.length === MOST_PIECES && 'That is the limit, so longer runs would cover more of the log.',
        ...paths.map(([, name], nth) => `Path ${nth + 1} is ${name}.`),
      ]
        .filter(Boolean)
        .join(' ');
    });
  }
}
