declare module 'jstat' {
  const jstat: {
    studentt: { inv(p: number, degrees: number): number };
    chisquare: { inv(p: number, degrees: number): number };
    normal: Record<'inv' | 'cdf', (value: number, mean: number, sd: number) => number>;
    inv(matrix: number[][]): number[][];
    erf(x: number): number;
    ibeta(x: number, a: number, b: number): number;
    lowRegGamma(a: number, x: number): number;
  };
  export default jstat;
}
