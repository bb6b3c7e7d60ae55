// The child process of a ProcessLane. Its main thread stays free to watch the worker thread's memory.

import { messageOf } from '../../input/show.js';
import { CONFINED } from './confinement.js';
import { FILE, type Job, MARK } from './job.js';
import { type Kind, kindNamed } from './kinds.js';
import type { HostMessage } from './process-lane.js';
import { ThreadLane } from './thread-lane.js';

const { name, megabytes } = kindNamed(process.argv[2]) as Kind;
// V8 ends the whole process when a heap is full, so the heap's own limit is kept well out of reach.
const lane = new ThreadLane(4 * megabytes, 'permission' in process ? CONFINED : []);
lane.prepare(name);
const send = (message: HostMessage): unknown => process.send?.(message, undefined, {}, () => {});

process.on('message', async (job: Job) => {
  const watchdog = setInterval(() => {
    send({ mark: lane.pulse[MARK], file: lane.pulse[FILE], full: process.memoryUsage.rss() > megabytes * 2 ** 20 });
  }, 50);
  const message = await lane.run(job).then(
    (reply): HostMessage => ({ reply }),
    (error): HostMessage => ({ fault: messageOf(error) }),
  );
  clearInterval(watchdog);
  send(message);
});
// On Windows, Ctrl-C reaches every process of the console. Ending on it would look like a crash of the user's code.
for (const signal of ['SIGINT', 'SIGBREAK']) process.on(signal, () => {});
send({ started: true });

// However the parent ended, this process must not outlive it, even while the worker is stuck in native code.
const die = (): unknown => process.kill(process.pid, 'SIGKILL');
process.on('disconnect', die);
if (!process.connected) die();
