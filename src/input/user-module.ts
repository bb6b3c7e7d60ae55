import { messageOf } from './show.js';
import { userLocation } from './user-location.js';

export const MAX_SOURCE_BYTES = 2 ** 20;

/** A user's file, once it has been run. */
export interface UserModule {
  /** What messages call it. */
  readonly name: string;
  readonly exports: Readonly<Record<string, unknown>>;
}

/** CommonJS exports arrive as the default export, with their own `default` inside. */
export function userModule(name: string, namespace: UserModule['exports']): UserModule {
  const main = namespace.default as UserModule['exports'] | undefined;
  return { name, exports: main?.default ? main : namespace };
}

/** What to say of a file that threw as it was run. */
export function loadFailure(thrown: unknown): string {
  const location = userLocation(thrown);
  return `cannot load it: ${messageOf(thrown).split('\n')[0]}${location ? ` (${location})` : ''}`;
}
