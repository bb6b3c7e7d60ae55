import type { AppNews } from '../../experiment/app-content.js';
import { PAGE_RUNS_CAP } from '../../experiment/defaults.js';
import { checkDistinct } from '../../node/files/write-atomic.js';
import { appSite, buildApp } from '../../node/viewer/app.js';
import { pageWith } from '../../node/viewer/page.js';
import { serve } from '../../node/viewer/server.js';
import { checkPageFile, exportPage } from '../export-page.js';
import { timeoutFlag, wholeFlag } from '../flag-values.js';
import { tell } from '../terminal.js';

interface AppFlags {
  export?: string;
  runs: string;
  seed: string;
  timeout: string;
}

export async function app(path: string, flags: AppFlags): Promise<void> {
  const size = {
    runs: wholeFlag('--runs', flags.runs, 1, PAGE_RUNS_CAP),
    seed: wholeFlag('--seed', flags.seed),
    timeout: timeoutFlag(flags.timeout),
  };
  if (flags.export === undefined) return serve(await appSite(path, size, tell), tell);
  checkPageFile(flags.export);
  const { content, paths } = await buildApp(path, size);
  checkDistinct(flags.export, ...paths);
  const data = Object.values(content.data).map(({ file }) => ` and ${file}`);
  const page = pageWith('app', { version: 0, content } satisfies AppNews);
  exportPage(flags.export, page, `Whoever has it can read the model's code${data.join('')}.`);
}
