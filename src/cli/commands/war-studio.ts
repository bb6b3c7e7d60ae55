import { existsSync } from 'node:fs';
import { OutputFile } from '../../node/files/output-file.js';
import { writeStarter } from '../../node/files/write-starter.js';
import { pageWith } from '../../node/viewer/page.js';
import { serve } from '../../node/viewer/server.js';
import { handout, studioSite } from '../../node/viewer/studio.js';
import { exportPage, PAGE } from '../export-page.js';
import { tell } from '../terminal.js';

export async function warStudio(file: string | undefined, flags: { export?: string }): Promise<void> {
  if (flags.export !== undefined) {
    const output = new OutputFile(flags.export, PAGE, [file]);
    return exportPage(output, pageWith('studio', handout(file)), `It begins with ${file ?? 'the starter'}.`);
  }
  if (file !== undefined && !existsSync(file)) {
    writeStarter(file);
    tell(`Wrote the starter to ${file}`);
  }
  await serve(studioSite(file), tell);
}
