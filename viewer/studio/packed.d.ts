/** A file in gzip and base 64, as vite.config.ts makes it. */
declare module '*?packed' {
  const packed: string;
  export default packed;
}
