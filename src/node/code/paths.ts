import { isAbsolute, relative, sep } from 'node:path';

/** A path as seen from a folder, written the same on every system. */
export function nameFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/');
}

/** Whether a path is a folder's own, or that of anything below it. */
export function isWithin(folder: string, path: string): boolean {
  return !/^\.\.(\/|$)/.test(nameFrom(folder, path)) && !isAbsolute(relative(folder, path));
}

export const isInPackage = (path: string): boolean => /(^|[\\/])node_modules([\\/]|$)/.test(path);
