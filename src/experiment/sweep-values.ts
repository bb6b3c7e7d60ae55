import { refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { parseNumber } from '../input/parse-chance.js';
import { grouped, show } from '../input/show.js';
import { withCommas } from '../input/with-commas.js';
import type { Setting, Value } from '../model/parameters.js';
import { checkSize, MAX_SETTINGS } from './plan.js';

function tooMany(name: string, text: string): InputError {
  return new InputError(`${name}: ${show(text)} has too many values; the limit is ${grouped(MAX_SETTINGS)} settings`);
}

const RANGE = /^(.+?)\.\.(.+?)(?::(.+))?$/;

/** The numbers of `from..to` or `from..to:step`, as texts in the range's own unit. */
function expandRange(name: string, text: string): string[] {
  const parts = RANGE.exec(text);
  const percent = parts?.[2].trim().endsWith('%') ?? false;
  const [from, to, step] = parts ? [parts[1], parts[2], parts[3] ?? (percent ? '1%' : '1')].map(parseNumber) : [];
  if (![from, to, step].every(Number.isFinite)) {
    throw new InputError(`${name}: ${show(text)} is no range; write 0..20, or 1%..9%:2% with a step`);
  }
  if (step <= 0) throw new InputError(`${name}: the step of ${show(text)} must be above 0`);
  if (to < from) throw new InputError(`${name}: the range ${show(text)} is empty`);
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  // The usual step of 1 would make 0.5..2 stop at 1.5, which nobody has asked for.
  const missesEnd = to - from - (count - 1) * step > 1e-6 * step;
  if ((count === 1 && to > from) || (missesEnd && parts?.[3] === undefined))
    throw new InputError(`${name}: the range ${show(text)} needs a smaller step, after a colon`);
  if (count > MAX_SETTINGS) throw tooMany(name, text);
  // Rounding to the digits that the ends and the step can have makes 0.1 + 2 × 0.1 read 0.3.
  const decimals = Math.max(0, Math.min(100, 14 - Math.ceil(Math.log10(Math.max(Math.abs(from), Math.abs(to), step)))));
  const values = Array.from({ length: count }, (_, nth) => Number((from + nth * step).toFixed(decimals)));
  return values.map((value) => (percent ? `${Number((value * 100).toPrecision(13))}%` : String(value)));
}

/**
 * Gives a range with no step from 100 to 1,000 steps, if its parameter can be a fraction. An end with a decimal point or a
 * per cent sign shows that, and so does a `usual` value that is a fraction. The items of a list are treated alike.
 */
export function withFineStep(text: string, usual: Value): string {
  if (typeof usual === 'object') {
    const fraction = usual.find((item) => !Number.isInteger(item));
    return text.replace(/[^[\],\s]+/g, (item) => withFineStep(item, fraction ?? 0));
  }
  const [, from, to, step] = RANGE.exec(text) ?? [];
  if (typeof usual !== 'number' || from === undefined || step !== undefined) return text;
  const span = parseNumber(to) - parseNumber(from);
  const isFraction = /[.%]/.test(from + to) || Math.floor(usual) !== usual;
  if (!isFraction || !(span > 0)) return text;
  const power = Math.floor(Math.log10(span) + 1e-9) - 2;
  const steps = span / Number(`1e${power}`);
  return `${text}:${Math.abs(steps - Math.round(steps)) < 1e-6 ? `1e${power}` : span / Math.round(steps)}`;
}

/** Splits a flag's text, a list of values and ranges, into the text of each value. */
export function splitValues(name: string, text: string): string[] {
  const parts = withCommas(text)
    .split(',')
    .map((part) => part.trim());
  if (parts.includes('')) throw new InputError(`${name}: ${show(text)} has an empty value`);
  if (parts.slice(1).some((part) => /^0\d\d$/.test(part)))
    throw new InputError(`${name}: ${show(text)} would be read as a list; write a large number with no separator`);
  const values: string[] = [];
  for (const part of parts) {
    if (values.push(...(part.includes('..') ? expandRange(name, part) : [part])) > MAX_SETTINGS)
      throw tooMany(name, text);
  }
  return values;
}

/** Every combination of the values, the last name varying fastest. The `paired` names advance together instead. */
export function combine(values: Readonly<Record<string, readonly Value[]>>, paired: readonly string[] = []): Setting[] {
  if (!Array.isArray(paired)) refuse('paired', 'a list of names', paired);
  const names = Object.keys(values);
  const stranger = paired.find((name) => !names.includes(name));
  if (stranger !== undefined)
    throw new InputError(`cannot pair ${show(stranger)}; the settings are ${names.join(', ')}`);
  if (paired.length > 0 && new Set(paired).size < 2) throw new InputError('pairing takes two or more different names');
  if (new Set(paired.map((name) => values[name].length)).size > 1) {
    const lengths = paired.map((name) => `${name} has ${values[name].length}`).join(', ');
    throw new InputError(`paired lists must be equally long, but ${lengths}`);
  }
  const leader = names.find((name) => paired.includes(name));
  const axes = names.filter((name) => name === leader || !paired.includes(name));
  checkSize(
    axes.reduce((count, name) => count * values[name].length, 1),
    1,
  );

  let choices: Record<string, number>[] = [{}];
  for (const axis of axes) {
    if (values[axis].length === 0) throw new InputError(`${axis} has no values`);
    choices = choices.flatMap((choice) => values[axis].map((_, nth) => ({ ...choice, [axis]: nth })));
  }
  const settings = choices.map((choice) =>
    Object.fromEntries(
      names.map((name) => [name, values[name][choice[paired.includes(name) ? (leader as string) : name]]]),
    ),
  );
  // A repeated setting would repeat its seeds, and pass for more evidence.
  return [...new Map(settings.map((setting) => [JSON.stringify(setting), setting])).values()];
}
