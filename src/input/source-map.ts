/** What comes before the source map at the end of a bundle. */
export const INLINE_MAP = '//# sourceMappingURL=data:application/json;base64,';
