/** What comes before the source map at the end of a bundle. */
export const INLINE_MAP = '//# sourceMappingURL=data:application/json;base64,';

/** Whether a source in that map is code that the bundler added, and so nobody's file. */
export const isAdded = (source: string): boolean => /^(<stdin>|node:)/.test(source);
