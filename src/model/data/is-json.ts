export const isJson = (path: string): boolean => /\.json$/i.test(path);
