import { node, report, sideBySide } from './measure.js';
import { againstTwin, printed } from './queueing.js';

/** @param {string[]} names @param {number} size */
const seconds = (names, size) =>
  sideBySide(
    names.map((name) => () => printed(node('pool-models.js', name, `${size}`))[0]),
    5,
  );

export default function pools() {
  const [resource, counted, listed] = seconds(['resource', 'counted', 'listed'], 1e6);
  report('one member with a count of 50, against a resource', `${(counted / resource).toFixed(2)}× the time`);
  report('50 like members, against a resource', `${(listed / resource).toFixed(2)}× the time`);
  const [few, many] = seconds(['few', 'many'], 1e6);
  report('a visit among 1,000 members, against 10', `${many.toFixed(2)} µs, ${(many / few).toFixed(2)}× the time`);
  againstTwin('pool-models.js', 'centre', { label: 'a centre with five skills', size: 400_000, tolerance: 0.12 });
}
