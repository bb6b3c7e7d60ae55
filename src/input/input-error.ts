/** Where in a text a mistake is. Lines and columns count from 1. */
export interface Place {
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
}

/** Puts the place, as far as it is known, in front of a message. */
export function atPlace(message: string, { file, line, column }: Place): string {
  const parts = [file, line && `line ${line}`, column && `column ${column}`].filter(Boolean);
  return parts.length > 0 ? `${parts.join(', ')}: ${message}` : message;
}

/** A mistake in an argument, a setting or a file. The message names the cause and the place. */
export class InputError extends Error {
  override name = 'InputError';

  constructor(message: string, place: Place = {}) {
    super(atPlace(message, place));
  }
}
