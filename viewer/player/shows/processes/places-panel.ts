import { type Bottleneck, type PlaceFigures, workOf } from '../../../../src/flow/figures.js';
import { isStock } from '../../../../src/flow/flow.js';
import { clip, grouped } from '../../../../src/input/show.js';
import type { History } from '../../../../src/log/history.js';
import type { SimulationResult } from '../../../../src/log/simulation-log.js';
import { button, el, scrollWithin } from '../../../shared/dom.js';
import { StepChart, valueAt } from '../../panels/step-chart.js';
import type { Host } from '../../show.js';
import { ACTIVITY_COLOURS } from './timeline-chart.js';
import type { Wording } from './wording.js';

const CHARTS_AT_ONCE = 24;
const NAME_LENGTH = 60;
const LINE_COLOURS = [ACTIVITY_COLOURS.service, ACTIVITY_COLOURS.waiting, '#b8c4d9', '#ff7b72', '#c9a2ff', '#7ee787'];

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

function verdict(worst: readonly Bottleneck[], figures: readonly PlaceFigures[]): string {
  const resources = figures.filter((place) => !isStock(place));
  const stock = resources.length < figures.length ? ' Stock is not ranked: see the charts for where it piles up.' : '';
  const names = clip(worst.map(({ name }) => clip(name, NAME_LENGTH)).join(', '), 200);
  if (worst.length > 1) return `Bottlenecks: ${names}, which cause the longest mean queues, within 5%.${stock}`;
  if (worst.length === 1) {
    const [{ name, queueAt }] = worst;
    if (queueAt.name === name) return `Bottleneck: ${names}, the resource with the longest mean queue.${stock}`;
    const reason = queueAt.blocked
      ? `is blocked for ${percent(queueAt.blocked)}`
      : `those who queue there need ${names} too`;
    const shares = `works for only ${percent(workOf(queueAt))} of its time, and ${reason}`;
    return `Bottleneck: ${names}. The longest mean queue is at ${clip(queueAt.name, NAME_LENGTH)}, but that ${shares}.${stock}`;
  }
  const [busiest] = resources
    .filter(({ utilisation }) => utilisation)
    .sort((a, b) => Number(b.utilisation) - Number(a.utilisation));
  return `${resources.length > 0 ? 'Nobody queued for a resource.' : ''}${busiest ? ` The busiest is ${clip(busiest.name, NAME_LENGTH)}.` : ''}${stock}`;
}

function scope({ t, places, resetAt, wentOnTo }: SimulationResult, { moment, unit }: Wording): string {
  if (places === undefined) return 'This log has no statistics. These figures are from its lines, with any warm-up.';
  const since = resetAt === undefined ? 'the start' : `the reset at ${moment(resetAt)}`;
  return `From ${since} to ${moment(wentOnTo ?? t)}, in this one run.${unit ? ` Waits are in ${unit}.` : ''}`;
}

/** A table of the run's figures for each resource, store and container, and a chart of each of those and of each level. */
export class PlacesPanel {
  readonly element: HTMLElement;
  private readonly anyBlocked: boolean;
  private readonly charts = new Map<string, StepChart>();
  private readonly chartList = el('div', { class: 'charts' });
  private readonly more = button({ class: 'link' }, () =>
    this.addCharts([...this.history.charts.keys()], CHARTS_AT_ONCE),
  );

  constructor(
    figures: readonly PlaceFigures[],
    worst: readonly Bottleneck[],
    private readonly history: History,
    private readonly result: SimulationResult,
    private readonly wording: Wording,
    private readonly host: Host,
  ) {
    this.anyBlocked = figures.some(({ blocked }) => blocked);
    const columns = ['', 'In use', ...(this.anyBlocked ? ['Blocked'] : []), 'Mean queue', 'Mean wait', 'Longest queue'];
    const head = columns.map((name) => el('th', { scope: 'col' }, name));
    const isWorst = ({ name }: PlaceFigures): boolean => worst.some((one) => one.name === name);
    const blocked = this.anyBlocked
      ? ' Blocked time is the part of the time in use when the holder stood in another queue, or loads stood on a belt for another place.'
      : '';
    const table = el(
      'table',
      {},
      el('thead', {}, el('tr', {}, ...head)),
      el('tbody', {}, ...figures.map((one) => this.row(one, isWorst(one)))),
    );
    const summary = [
      el('p', { class: 'bottleneck' }, verdict(worst, figures)),
      table,
      el('p', { class: 'dim scope' }, scope(result, wording) + blocked),
    ];
    const nothing = history.charts.size === 0 ? 'This model has no resources and no levels.' : '';
    this.element = el(
      'div',
      { class: 'places' },
      ...(figures.length > 0 ? summary : [nothing]),
      this.chartList,
      this.more,
    );
    this.addCharts([...history.charts.keys()], CHARTS_AT_ONCE);
  }

  reveal(name: string): void {
    if (this.history.charts.has(name)) this.addCharts([name], 1);
    scrollWithin(this.element, this.charts.get(name)?.element.parentElement);
  }

  draw(time: number): void {
    for (const chart of this.charts.values()) chart.draw(time);
  }

  private row(
    { name, utilisation, blocked, meanQueue, meanWait, longestQueue, peak }: PlaceFigures,
    worst: boolean,
  ): HTMLElement {
    const { host, wording } = this;
    const cell = (value: number | null, text: (value: number) => Node | string): HTMLElement =>
      el('td', { title: String(value ?? 'no value') }, value === null ? '–' : text(value));
    // All of that instant is shown, unless the peak is over by its end.
    const goToPeak = (): void => {
      if (peak === null) return;
      const queue = this.history.charts.get(name)?.get('queue');
      if (queue && valueAt(queue, peak.time) === longestQueue) host.pauseAt(peak.time);
      else host.pauseAfter(peak.cursor);
    };
    const longest = (value: number): Node | string =>
      peak
        ? button({ class: 'link', title: `Go to ${wording.moment(peak.time)}` }, goToPeak, grouped(value))
        : grouped(value);
    return el(
      'tr',
      { class: worst ? 'bottleneck' : '' },
      el('th', { scope: 'row', title: name }, clip(name, NAME_LENGTH)),
      cell(utilisation, percent),
      ...(this.anyBlocked ? [cell(blocked ?? null, percent)] : []),
      cell(meanQueue, wording.number),
      cell(meanWait, wording.number),
      cell(longestQueue, longest),
    );
  }

  private addCharts(names: readonly string[], count: number): void {
    const { history, host, charts } = this;
    for (const name of names.filter((one) => !charts.has(one)).slice(0, count)) {
      const lines = [...(history.charts.get(name) ?? [])];
      const series = lines.map(([line, points], nth) => ({
        name: line,
        colour: LINE_COLOURS[nth % LINE_COLOURS.length],
        ...points,
      }));
      const chart = new StepChart(name, series, history.start, this.result.t, this.wording.time, (time) =>
        host.pauseAt(time),
      );
      charts.set(name, chart);
      this.chartList.append(el('div', {}, el('b', {}, name), chart.element));
    }
    this.more.hidden = charts.size === history.charts.size;
    this.more.textContent = `More charts (${grouped(history.charts.size - charts.size)} are left)`;
    host.redraw();
  }
}
