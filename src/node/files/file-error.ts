import { InputError } from '../../input/input-error.js';
import { messageOf } from '../../input/show.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of the path is not a folder',
  EEXIST: 'a file of that name exists',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
  ENAMETOOLONG: 'the name is too long',
};

/** Turns an error of the file system into a message for the user. */
export function fileError(file: string, verb: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
  return new InputError(`cannot ${verb} it: ${cause}`, { file });
}
