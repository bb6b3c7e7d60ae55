/** A name or a text without regard to letter case and spacing, or to the apostrophe that keeps a CSV cell from being a formula. */
export const loose = (name: string): string =>
  name
    .normalize('NFKC')
    .trim()
    .replace(/^'(?=[=+\-@])/, '')
    .replace(/\s+/g, ' ')
    .toLowerCase();
