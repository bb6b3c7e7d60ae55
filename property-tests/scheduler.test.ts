import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Simulation } from '../src/index.js';
import { holds } from './support.js';

/** The same contract, on a list that is sorted before every step. */
class ListClock {
  now = 0;
  list = [];
  get pending() {
    return this.list.length;
  }
  schedule(delay, action, { priority }) {
    const event = {
      action,
      priority,
      cancel: () => {
        this.list = this.list.filter((other) => other !== event);
      },
      reschedule: (after) => {
        event.cancel();
        event.time = this.now + after;
        this.list.push(event);
      },
    };
    event.reschedule(delay);
    return event;
  }
  step(until = Infinity) {
    const [next] = this.list.toSorted((a, b) => a.time - b.time || a.priority - b.priority);
    if (!next || next.time > until) return false;
    next.cancel();
    this.now = next.time;
    next.action();
    return true;
  }
  run({ until }) {
    while (this.step(until));
    this.now = until;
  }
}

const change = fc.record({
  kind: fc.constantFrom('schedule', 'schedule', 'cancel', 'reschedule', 'churn'),
  delay: fc.oneof(fc.constantFrom(0, 0, 0.5, 1, 2, 7), fc.nat(200)),
  priority: fc.constantFrom(0, 0, 0, -1, 1),
  pick: fc.nat(),
});
const command = fc.record({
  change,
  inside: fc.array(change, { maxLength: 3 }),
  next: fc.constantFrom('', '', '', 'step', 'run'),
});

function play(clock, commands) {
  const seen = [];
  const events = [];
  const make = ({ kind, delay, priority, pick }, inside = []) => {
    const id = events.length;
    const chosen = events[pick % events.length];
    const action = () => {
      seen.push([id, clock.now]);
      for (const nested of inside.splice(0)) make(nested);
    };
    if (kind === 'schedule') events.push(clock.schedule(delay, action, { priority }));
    else if (kind === 'cancel') chosen?.cancel();
    else for (let i = kind === 'churn' ? 90 : 1; i > 0; i--) chosen?.reschedule(delay);
  };
  for (const { change, inside, next } of commands) {
    make(change, [...inside]);
    if (next === 'step') clock.step();
    if (next === 'run') clock.run({ until: clock.now + change.delay });
    seen.push([clock.now, clock.pending]);
  }
  while (clock.step());
  return seen;
}

test('the scheduler agrees with a sorted list under random schedule, cancel and reschedule', () => {
  holds(
    fc.property(fc.array(command, { maxLength: 80, size: 'max' }), (commands) => {
      expect(play(new Simulation({ seed: 1 }), commands)).toEqual(play(new ListClock(), commands));
    }),
    500,
  );
});

test('tickers among other events do the same whether or not they skip the event list', () => {
  const source = fc.record({
    gap: fc.constantFrom(0.5, 1, 3, 10),
    priority: fc.constantFrom(-1, 0, 1),
    repeats: fc.boolean(),
  });
  const ticks = (sources, skip) => {
    const sim = new Simulation({ seed: 1 });
    const seen = [];
    sim.runtime.shortCuts.skip = skip;
    for (const [nth, { gap, priority, repeats }] of sources.entries()) {
      const action = () => {
        seen.push([nth, sim.now]);
        if (seen.length % 5 === 0) sim.schedule(gap, () => seen.push(['echo', sim.now]));
      };
      sim[repeats ? 'every' : 'schedule'](gap, action, { priority });
    }
    for (const until of [4, 30]) seen.push(sim.run({ until }).time);
    return seen;
  };
  holds(
    fc.property(fc.array(source, { maxLength: 4 }), (sources) => {
      expect(ticks(sources, true)).toEqual(ticks(sources, false));
    }),
    300,
  );
});
