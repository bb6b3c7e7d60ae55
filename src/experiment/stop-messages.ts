/** Why a run was stopped. */
export const overdue = (timeout: number): string =>
  `stopped after ${timeout} s (an endless loop? If not, raise the timeout)`;
export const NEVER_LOADED = 'loading it never finished (an endless loop?)';
