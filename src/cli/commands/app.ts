import { realpathSync } from 'node:fs';
import { relative } from 'node:path';
import type { AppNews } from '../../experiment/app-content.js';
import { PAGE_RUNS_CAP } from '../../experiment/defaults.js';
import { counted, show } from '../../input/show.js';
import { keptIn } from '../../model/data/kept-columns.js';
import { OutputFile } from '../../node/files/output-file.js';
import { appSite, buildApp } from '../../node/viewer/app.js';
import { pageWith } from '../../node/viewer/page.js';
import { serve } from '../../node/viewer/server.js';
import { tellOfTitles } from '../data-notice.js';
import { exportPage, PAGE } from '../export-page.js';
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
  const output = new OutputFile(flags.export, PAGE, [path]);
  const { content, paths, packages } = await buildApp(path, size);
  output.checkDistinct(paths);
  tellOfTitles(Object.values(content.data));
  const page = pageWith(Object.keys(content.data).length > 0 ? 'data/app' : 'app', {
    version: 0,
    content,
  } satisfies AppNews);
  exportPage(output, page, 'Whoever has it can read these files:');
  const files = new Set(paths.map((file) => relative('.', realpathSync(file))));
  for (const file of [...files, ...packages.map((name) => `the package ${name}`)]) tell(`  ${file}`);
  for (const { file, content: table } of Object.values(content.data)) {
    if (typeof table === 'string') continue;
    const kept = keptIn(table).map((column) => show(table.names[column]));
    const others = table.names.length - kept.length;
    const held = kept.length > 0 ? `every row of ${kept.join(', ')}` : 'no cells';
    tell(`Of ${file}, it holds ${held}${others > 0 ? `, and leaves out ${counted(others, 'column')}` : ''}.`);
  }
}
