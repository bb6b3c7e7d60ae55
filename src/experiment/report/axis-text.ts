import { timeText } from '../../calendar/time-text.js';
import { meanText, shareText } from './figures.js';
import type { Axis, ChartPoint } from './report.js';

/** The text of a time on an axis. A daily axis shows only the time of day. */
export function axisTime({ clock = {}, isDaily }: Axis, time: number): string {
  const text = timeText(time, clock);
  return isDaily ? text.replace(/^.*, /, '') : text;
}

/** A point's value with its interval. */
export function pointFigure({ percent }: Axis, { y, interval }: ChartPoint): string {
  return Number.isNaN(y) ? 'no value' : (percent ? shareText : meanText)(y, interval, 'same every time');
}
