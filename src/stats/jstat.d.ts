declare module 'jstat' {
  const jstat: { studentt: { inv(p: number, degrees: number): number }; inv(matrix: number[][]): number[][] };
  export default jstat;
}
