import { Moments } from './moments.js';

/** Moments, and how lopsided the values are. */
export class Sample extends Moments {
  /** Powers are summed about the first value, which keeps them small. */
  private origin = 0;
  private cubes = 0;

  override add(value: number): void {
    if (this.count === 0) this.origin = value;
    const offset = value - this.origin;
    this.cubes += offset * offset * offset;
    super.add(value);
  }

  override addZeros(zeros: number): void {
    this.cubes -= zeros * this.origin * this.origin * this.origin;
    super.addZeros(zeros);
  }

  /** The third moment about the mean, over the cube of the standard deviation. 0 if the values are all the same. */
  get skewness(): number {
    const { count, mean, sd } = this;
    if (mean === null || !sd) return 0;
    const [shift, variance] = [mean - this.origin, (sd * sd * (count - 1)) / count];
    return (this.cubes / count - 3 * shift * variance - shift * shift * shift) / (variance * Math.sqrt(variance));
  }
}
