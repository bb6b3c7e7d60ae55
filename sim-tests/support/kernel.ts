/** Starts a process after a delay. */
export function later(sim, delay, steps, name?) {
  return sim.spawn(function* () {
    yield* sim.holdFor(delay);
    return yield* steps();
  }, name && { name });
}

/** Takes units down at a time, for a while. */
export function outage(sim, resource, at, length, options?) {
  return later(sim, at, function* () {
    yield* resource.takeDown(options);
    yield* sim.holdFor(length);
  });
}
