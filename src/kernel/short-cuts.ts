/** The kernel's short cuts. None changes what happens, and a test holds them to that by turning them off. */
export class ShortCuts {
  /** Processes that can go on now are already in order, so they wait in a list and not in the heap. */
  readyList = true;
  /** The next two events wait outside the heap. */
  front = true;
  /** A hold or a tick that comes before any other event only moves the clock. */
  skip = true;
  /** A request that can be served at once does not join its line, or suspend its generator. */
  atOnce = true;
  /** Units that are released in a busy queue go straight to the next request. */
  handOver = true;
  /** Holds, the usual requests and the runners of arrivals are used again. */
  reuse = true;
}
