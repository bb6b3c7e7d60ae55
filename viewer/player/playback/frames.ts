/** After a stall, such as a hidden tab, playback goes on from where it was. */
const LONGEST_FRAME = 0.25;

/** Calls `draw` once for each frame that is asked for. With nothing asked, no timer runs. */
export class Frames {
  private handle: number | null = null;
  /** When the last frame began, if it asked for this one. */
  private previous: number | null = null;

  constructor(private readonly draw: (seconds: number) => void) {}

  request(): void {
    this.handle ??= requestAnimationFrame((now) => {
      this.handle = null;
      this.draw(Math.min(LONGEST_FRAME, (now - (this.previous ?? now)) / 1000));
      this.previous = this.handle === null ? null : now;
    });
  }

  stop(): void {
    if (this.handle !== null) cancelAnimationFrame(this.handle);
    this.handle = null;
  }
}
