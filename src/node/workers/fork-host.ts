import { type ChildProcess, fork } from 'node:child_process';
import type { Socket } from 'node:net';
import { built } from '../installation.js';
import { CONFINED_PROCESS } from './confinement.js';
import { type Kind, kindNamed } from './kinds.js';

/** The processes that were started before they were needed. */
let early: { readonly kind: Kind; readonly child: ChildProcess }[] = [];

/** Decides whether a child keeps this process from ending. The child always ends with it. */
export function keepAliveFor(child: ChildProcess, keep: boolean): void {
  for (const part of [child, child.channel, ...((child.stdio ?? []) as (Socket | null)[])])
    part?.[keep ? 'ref' : 'unref']();
}

function start(kind: Kind): ChildProcess {
  return fork(built('node/workers/host.js'), [kind.name], {
    ...(kind.enclosed ? CONFINED_PROCESS : { execArgv: [] }),
    serialization: 'advanced',
    // The last is the pipe for a model's data.
    stdio: ['ignore', 'pipe', 'pipe', 'ipc', kind.enclosed ? 'ignore' : 'pipe'],
    // Its own process group, so that Ctrl-C does not look like a crash of the user's code.
    detached: process.platform !== 'win32',
  });
}

/** Gives a new process for users' files of one kind. */
export function forkHost(kind: Kind): ChildProcess {
  const ready = early.find((one) => one.kind === kind && one.child.connected);
  early = early.filter((one) => one !== ready);
  return ready?.child ?? start(kind);
}

/** Starts the processes that `forkHost` is to give next, so that they get ready while this one does other work. */
export function forkEarly(name: string, count: number): void {
  const kind = kindNamed(name) as Kind;
  early = early.filter(({ child }) => child.connected);
  while (early.length < count) {
    const child = start(kind).on('error', () => {
      early = early.filter((one) => one.child !== child);
    });
    keepAliveFor(child, false);
    early.push({ kind, child });
  }
}
