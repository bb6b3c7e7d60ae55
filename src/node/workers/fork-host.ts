import { type ChildProcess, fork } from 'node:child_process';
import type { Socket } from 'node:net';
import { built } from '../installation.js';
import { CONFINED_PROCESS } from './confinement.js';
import { type Kind, kindNamed } from './kinds.js';

let early: { readonly kind: Kind; readonly child: ChildProcess } | undefined;

/** Decides whether a child keeps this process from ending. The child always ends with it. */
export function keepAliveFor(child: ChildProcess, keep: boolean): void {
  for (const part of [child, child.channel, child.stdout as Socket | null, child.stderr as Socket | null])
    part?.[keep ? 'ref' : 'unref']();
}

/** Gives a new process for users' files of one kind. */
export function forkHost(kind: Kind): ChildProcess {
  if (early?.kind === kind && early.child.connected) {
    const { child } = early;
    early = undefined;
    return child;
  }
  return fork(built('node/workers/host.js'), [kind.name], {
    ...(kind.enclosed ? CONFINED_PROCESS : { execArgv: [] }),
    serialization: 'advanced',
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    // Its own process group, so that Ctrl-C does not look like a crash of the user's code.
    detached: process.platform !== 'win32',
  });
}

/** Starts the process that `forkHost` is to give next, so that it gets ready while this one does other work. */
export function forkEarly(name: string): void {
  if (early?.child.connected) return;
  const kind = kindNamed(name) as Kind;
  const child = forkHost(kind).on('error', () => {
    early = undefined;
  });
  keepAliveFor(child, false);
  early = { kind, child };
}
