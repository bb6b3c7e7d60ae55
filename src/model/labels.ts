import { show } from '../input/show.js';
import type { Outline } from './model.js';

/** What a model calls a parameter, a measure or a data file. The label of `wait` also serves for `wait.p95`. */
export function labelOf({ labels = {} }: Pick<Outline, 'labels'>, name: string): string {
  for (let end = name.length; end > 0; end = name.lastIndexOf('.', end - 1)) {
    const start = name.slice(0, end);
    if (Object.hasOwn(labels, start) && labels[start]) return labels[start] + name.slice(end).replace('.', ': ');
  }
  return name;
}

/** A warning for each label that names nothing. Measures are known only from runs, so without any there is no warning. */
export function labelWarnings({ labels = {}, parameters, data }: Outline, measures: readonly string[]): string[] {
  const names = [...Object.keys(parameters), ...Object.keys(data), ...measures];
  const isKnown = (key: string): boolean => names.some((name) => name === key || name.startsWith(`${key}.`));
  return Object.keys(labels)
    .filter((key) => measures.length > 0 && !isKnown(key))
    .map(
      (key) =>
        `The model has a label for ${show(key)}, but no parameter, figure or data file has that name. Is it misspelt?`,
    );
}
