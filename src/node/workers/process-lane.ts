import { type ChildProcess, fork } from 'node:child_process';
import { grouped } from '../../input/show.js';
import type { Job, Lane, Reply } from './job.js';

export type HostMessage = { reply: Reply<unknown> } | { mark: number; full: boolean };

/**
 * A worker thread inside a child process, for users' files. A thread alone is not enough for those: running
 * out of memory in one can end the whole process, and it shares stdout.
 */
export class ProcessLane implements Lane {
  /** The files that the present process has loaded. */
  private readonly hosted = new Set<string | undefined>();
  private child: ChildProcess | null = null;
  private finished: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly megabytes: number,
    private readonly onOutput: (text: string) => void,
  ) {}

  /** Whether code from another file has run here, and so could be to blame for a crash. */
  shared(file: string | undefined): boolean {
    return [...this.hosted].some((other) => other !== file);
  }

  run<Result>(job: Job): Promise<Reply<Result>> {
    const child = this.child ?? this.start();
    this.hosted.add(job.file);
    let lastMark = 0;
    return new Promise((resolve) => {
      const finish = (reply: Reply<unknown>): void => {
        child.off('message', onMessage).off('exit', onExit).off('error', onExit);
        if ('halt' in reply) this.kill();
        resolve(reply as Reply<Result>);
      };
      const onExit = (): void => finish({ halt: 'its process crashed (out of memory?)', run: null, mark: lastMark });
      const onMessage = (message: HostMessage): void => {
        if ('reply' in message) {
          finish(message.reply);
          return;
        }
        lastMark = message.mark;
        if (message.full)
          finish({ halt: `stopped for using over ${grouped(this.megabytes)} MB of memory`, run: null, mark: lastMark });
      };
      child.on('message', onMessage).on('exit', onExit).on('error', onExit);
      child.send(job, () => {});
    });
  }

  async close(): Promise<void> {
    this.kill();
    await this.finished;
  }

  private start(): ChildProcess {
    const child = fork(new URL('./host.js', import.meta.url), [String(this.megabytes)], {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'pipe', 'ignore', 'ipc'],
      // Its own process group, so that Ctrl-C does not look like a crash of the user's code.
      detached: process.platform !== 'win32',
    });
    child.stdout?.setEncoding('utf8').on('data', this.onOutput);
    // Its last output is waited for, but not for ever: a program that it started could hold the pipe open.
    child.on('exit', () => setTimeout(() => child.stdout?.destroy(), 500).unref());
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
