/** The kernel's short cuts. Neither changes what happens, and tests hold them to that by turning them off. */
export class ShortCuts {
  /** A request that can be served at once does not join its line, or suspend its generator. */
  atOnce = true;
  /** A tick that comes before any other event only moves the clock. */
  skip = true;
}
