import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../../input/input-error.js';
import { bundle } from '../../node/code/bundle.js';
import { pageLinker } from '../../node/code/page-linker.js';
import { isWithin, nameFrom } from '../../node/code/paths.js';
import { bundledOrFile } from '../../node/experiments/arena.js';
import { OutputFile } from '../../node/files/output-file.js';
import { readBoard } from '../../node/files/read-board.js';
import { readRules } from '../../node/files/read-rules.js';
import { writeStarter } from '../../node/files/write-starter.js';
import { serve } from '../../node/viewer/server.js';
import { handout, studioPage, studioSite } from '../../node/viewer/studio.js';
import type { SetWork } from '../../wargame/contest/studio-content.js';
import { exportPage, PAGE } from '../export-page.js';
import { tell } from '../terminal.js';

/** A file's path from the folder of the command, as the marking command needs it. Folders outside that one stay private. */
const nameInPage = (path: string): string =>
  isWithin(process.cwd(), resolve(path)) ? nameFrom(process.cwd(), resolve(path)) : basename(path);

interface StudioFlags {
  export?: string;
  rules?: string;
  against?: string;
  board?: string[];
  bundled: boolean;
}

async function opponentOf(path: string, bundled: boolean): Promise<SetWork['against']> {
  if (bundledOrFile(path)) {
    if (!bundled) throw new InputError(`--no-bundled keeps ${path} out of the page, so it cannot be the opponent`);
    return { name: path, path };
  }
  const { code, hash } = await bundle(path, pageLinker(dirname(realpathSync(path)), []));
  return { name: nameInPage(path), path: `./${basename(path)}`, hash, code };
}

async function assignmentOf({ rules, against, board = [], bundled }: StudioFlags): Promise<SetWork> {
  return {
    rules: rules === undefined ? undefined : { path: nameInPage(rules), text: readRules(rules).text },
    boards: board.map((path) => ({ path: nameInPage(path), text: readBoard(path) })),
    against: against === undefined ? undefined : await opponentOf(against, bundled),
    noBundled: !bundled,
  };
}

export async function warStudio(file: string | undefined, flags: StudioFlags): Promise<void> {
  const assignment = await assignmentOf(flags);
  if (flags.export !== undefined) {
    const output = new OutputFile(flags.export, PAGE, [file, flags.rules, flags.against, ...(flags.board ?? [])]);
    const opponent = assignment.against?.code ? ` Whoever has it can read the code of ${flags.against}.` : '';
    return exportPage(
      output,
      studioPage(handout(file, assignment)),
      `It begins with ${file ?? 'the starter'}.${opponent}`,
    );
  }
  if (file !== undefined && !existsSync(file)) {
    writeStarter(file);
    tell(`Wrote the starter to ${file}`);
  }
  await serve(studioSite(file, assignment), tell);
}
