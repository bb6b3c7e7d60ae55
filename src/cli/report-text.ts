import type { Block, Report } from '../experiment/report/report.js';
import { plain } from '../input/show.js';
import { table } from './terminal.js';

function wrapped(text: string): string {
  return plain(text)
    .replace(/(.{1,100})(?: +|$)/g, '$1\n')
    .trimEnd();
}

function blockText(block: Block): string[] {
  if ('pageOnly' in block || 'fold' in block) return [];
  if ('answer' in block) return [[block.answer].flat().map(wrapped).join('\n')];
  if ('heading' in block) return [`${plain(block.heading)}\n${'-'.repeat(block.heading.length)}`];
  if ('text' in block) return [wrapped(block.text)];
  if ('command' in block) return [`${plain(block.label)}\n  ${plain(block.command)}`];
  if ('chart' in block || 'warning' in block) return [];
  if (block.details) return [`(With --out, the report also has: ${plain(block.details)}.)`];
  const { columns, rows, words } = block.inTerminal?.() ?? block.table;
  return [table([columns, ...rows], words)];
}

/** A report for the terminal, without its charts and details. */
export function reportText({ title, blocks }: Report): string {
  const shown = blocks.filter((block) => blockText(block).length > 0);
  const isBare = (block: Block, nth: number): boolean => 'heading' in block && 'heading' in (shown[nth + 1] ?? block);
  return [plain(title), ...shown.filter((block, nth) => !isBare(block, nth)).flatMap(blockText)].join('\n\n');
}
