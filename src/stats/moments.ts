/** The count, mean, spread and range of a stream of numbers, in constant memory (Welford's method). */
export class Moments {
  count = 0;
  min = Infinity;
  max = -Infinity;
  /** Exact for whole numbers, which the running average is not. */
  sum = 0;
  private average = 0;
  private squares = 0;

  add(value: number): void {
    this.addAll([value], 0, 1);
  }

  /** Adds `values[from]` to `values[to - 1]`. The running figures are local meanwhile, which is faster. */
  addAll(values: readonly number[], from: number, to: number): void {
    let { count, min, max, sum, average, squares } = this;
    for (let nth = from; nth < to; nth++) {
      const value = values[nth];
      const before = value - average;
      average += before / ++count;
      squares += before * (value - average);
      sum += value;
      if (value < min) min = value;
      if (value > max) max = value;
    }
    this.count = count;
    this.min = min;
    this.max = max;
    this.sum = sum;
    this.average = average;
    this.squares = squares;
  }

  copy(): Moments {
    const copy = new Moments();
    copy.count = this.count;
    copy.min = this.min;
    copy.max = this.max;
    copy.sum = this.sum;
    copy.average = this.average;
    copy.squares = this.squares;
    return copy;
  }

  /** Adds that many zeros at once (Chan, Golub and LeVeque's rule for joining two samples). */
  addZeros(zeros: number): void {
    if (zeros === 0) return;
    const share = this.count / (this.count + zeros);
    this.squares += this.average * this.average * share * zeros;
    this.average *= share;
    this.count += zeros;
    this.min = Math.min(this.min, 0);
    this.max = Math.max(this.max, 0);
  }

  get mean(): number | null {
    return this.count > 0 ? this.sum / this.count : null;
  }

  /** The sample standard deviation. */
  get sd(): number | null {
    return this.count > 1 ? Math.sqrt(this.squares / (this.count - 1)) : null;
  }
}
