import { expect, test } from 'vitest';
import { CLASSIC_BOARD, parseBoard } from '../../src/wargame/board.js';
import { repoFile } from '../support/cli.js';

const classic = repoFile('examples/classic.board');

test.each([
  ['as it is', classic],
  ['from Windows', `\uFEFF${classic.replaceAll('\n', '\r\n')}`],
  ['in lower case, with g for grass', classic.replaceAll('.', 'G').toLowerCase()],
  ['with blank space around', `\n\n${classic.replace(/^(.+)$/gm, '  $1 \t')}\n`],
])('the example board, %s, is the default board', (_, text) => {
  expect(parseBoard(text).rows).toEqual(CLASSIC_BOARD.rows);
});

test.each([
  ['A...\n...\n....\n...B', /line 2: this row has 3 cells, but the others have 4/],
  ['A....\n....\n....\n...B', /line 1: this row has 5 cells/],
  ['\nA...\n .q..\n....\n...B', /line 3, column 3: unknown letter "q"/],
  ['A...\n...W\n....\n...B', /line 2, column 4: cell 4@2 is water/],
  ['....\n....\n....\n...B', /cell 1@1 must be base A/],
  ['A...\n.B..\n....\n...B', /base B is at 2@2/],
  ['A..\n...\n..B', /each side must be 4 to 64/],
  [`A...\n${'....\n'.repeat(63)}...B`, /65 high/],
  [' \n', /empty/],
])('a bad board is refused with its place (%#)', (text, message) => {
  expect(() => parseBoard(text)).toThrow(message);
});
