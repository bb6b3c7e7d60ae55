import type { Block, Report } from '../experiment/report/report.js';
import { plain } from '../input/show.js';
import { table } from './terminal.js';

function blockText(block: Block): string[] {
  if ('pageOnly' in block) return [];
  if ('heading' in block) return [`${plain(block.heading)}\n${'-'.repeat(block.heading.length)}`];
  if ('text' in block)
    return [
      plain(block.text)
        .replace(/(.{1,100})(?: +|$)/g, '$1\n')
        .trimEnd(),
    ];
  if ('command' in block) return [`${plain(block.label)}\n  ${plain(block.command)}`];
  if ('chart' in block || 'warning' in block) return [];
  if (block.details) return [`(With --out, the report also has: ${plain(block.details)}.)`];
  return [table([block.table.columns, ...block.table.rows], block.table.words)];
}

/** A report for the terminal, without its charts and details. */
export function reportText({ title, blocks }: Report): string {
  return [plain(title), ...blocks.flatMap(blockText)].join('\n\n');
}
