import type { ChildProcess } from 'node:child_process';
import type { Duplex } from 'node:stream';
import { InputError } from '../../input/input-error.js';
import { clip, grouped } from '../../input/show.js';
import type { DataFiles } from '../../model/data/data-file.js';
import { answerOn, DATA_PIPE, withoutCells } from './data-pipe.js';
import { forkHost, keepAliveFor } from './fork-host.js';
import { type Code, codeKey, type Job, type Lane, type Reply, startError } from './job.js';
import type { Kind } from './kinds.js';

export type HostMessage =
  { started: true } | { reply: Reply<unknown> } | { fault: string } | { mark: number; file: number; full: boolean };

const PARKED_MS = 30_000;

/** V8 aborts when its heap is full, and the system kills a process when memory is short. */
function ending(code: number | null, signal: string | null): string {
  if (signal === null) return `it exited with code ${code}`;
  return `it got the signal ${signal}${/KILL|ABRT|TRAP/.test(signal) ? ', which can mean that memory ran out' : ''}`;
}

/**
 * A worker thread inside a child process, for users' files. A thread alone is not enough for those: running
 * out of memory in one can end the whole process, and it shares stdout.
 */
export class ProcessLane implements Lane {
  /** The files that the present process has loaded. */
  private readonly hosted = new Set<string>();
  private child: ChildProcess | null = null;
  /** The data files of its latest job. */
  private data: DataFiles = {};
  private started = false;
  /** The first that the process said on stderr, which is Node's reason if it cannot start. */
  private complaint = '';
  private finished: Promise<unknown> = Promise.resolve();
  private parked: NodeJS.Timeout | undefined;

  constructor(
    readonly kind: Kind,
    public onOutput: (text: string) => void,
  ) {}

  /** Whether code from another file has run here, and so could have caused a crash. */
  shared(files: readonly Code[]): boolean {
    const own = files.map(codeKey);
    return [...this.hosted].some((other) => !own.includes(other));
  }

  run<Result>(job: Job): Promise<Reply<Result>> {
    return new Promise((resolve, reject) => {
      const child = this.child ?? this.start();
      clearTimeout(this.parked);
      keepAliveFor(child, true);
      const files = job.files.map((file) =>
        this.hosted.has(codeKey(file))
          ? { ...file, code: undefined, data: undefined }
          : { ...file, data: file.data && withoutCells(file.data) },
      );
      this.data = job.files[0]?.data ?? {};
      if (job.probe !== 'outline') for (const file of files) this.hosted.add(codeKey(file));
      let last = { mark: 0, file: 0 };
      const finish = (reply: Reply<unknown> | InputError): void => {
        child.off('message', onMessage).off('close', onClose).off('error', onError);
        // A file that only threw as it loaded leaves its thread whole. One that had to be stopped reports no reads.
        if (!('rows' in reply || ('loadError' in reply && reply.reads.length > 0))) this.kill();
        if (reply instanceof InputError) reject(reply);
        else resolve(reply as Reply<Result>);
      };
      const onError = (error: Error): void => finish(startError(error.message));
      const onClose = (code: number | null, signal: string | null): void => {
        if (this.started) finish({ halt: `its process ended: ${ending(code, signal)}`, run: null, ...last });
        else finish(startError(/^.*(Error|node)\b.*: .*/m.exec(this.complaint)?.[0] ?? ending(code, signal)));
      };
      const onMessage = (message: HostMessage): void => {
        if ('started' in message) this.started = true;
        else if ('reply' in message) finish(message.reply);
        else if ('fault' in message) finish(new InputError(message.fault));
        else {
          last = { mark: message.mark, file: message.file };
          const limit = grouped(this.kind.megabytes);
          if (message.full) finish({ halt: `stopped for using over ${limit} MB of memory`, run: null, ...last });
        }
      };
      child.on('message', onMessage).on('close', onClose).on('error', onError);
      child.send?.({ ...job, files }, () => {});
    });
  }

  /** Keeps its process for a job that may never come. That does not keep this process from ending. */
  park(): void {
    if (this.child !== null) keepAliveFor(this.child, false);
    this.parked = setTimeout(() => this.kill(), PARKED_MS).unref();
  }

  async close(): Promise<void> {
    if (this.child !== null) keepAliveFor(this.child, true);
    this.kill();
    await this.finished;
  }

  private start(): ChildProcess {
    const child = forkHost(this.kind);
    child.stdout?.setEncoding('utf8').on('data', (text) => this.onOutput(text));
    const pipe = child.stdio?.[DATA_PIPE] as Duplex | null;
    if (pipe) answerOn(pipe, () => this.data);
    this.started = false;
    this.complaint = '';
    child.stderr?.setEncoding('utf8').on('data', (text) => {
      this.complaint = clip(this.complaint + text, 4000);
    });
    // Its last output is waited for, but not for ever: a program that it started could hold the pipe open.
    child.on('exit', () => setTimeout(() => child.stdio.map((pipe) => pipe?.destroy()), 500).unref());
    child.on('exit', () => this.child === child && this.kill());
    this.finished = new Promise((resolve) => child.on('close', resolve).on('error', resolve));
    this.child = child;
    return child;
  }

  private kill(): void {
    this.child?.kill('SIGKILL');
    this.child = null;
    this.hosted.clear();
  }
}
