import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { reader, table } from '../support/data.js';

const numbers = async (content, column = 'x', options = {}) => (await table(content, options)).numbers(column);

test.each([
  ['commas', 'kind,talk\na,1.5\nb,20\n'],
  ['semicolons and decimal commas', 'kind;talk\r\na;1,5\r\nb;20\r\n'],
  ['semicolons and points', 'kind;talk\na;1.5\nb;20'],
  ['tabs', 'kind\ttalk\n\t1,5\nb, c\t20'],
  ['quoted decimal commas', 'kind,talk\na,"1,5"\nb,20'],
  ['spaces after commas', 'kind, talk\n"a, b", "1.5"\nb, 20'],
  ['one column of decimal commas', 'talk\n1,5\n20,0'],
  ['a title over that', 'Calls, March\n\ntalk\n1,5\n20,0'],
  ['a byte order mark', '\uFEFFtalk,kind\n1.5,a\n20,b'],
  ['UTF-16', Buffer.from('\uFEFFkind\ttalk\r\na\t1.5\r\nb\t20\r\n', 'utf16le')],
  ['gzip around it', gzipSync('kind,talk\na,1.5\nb,20')],
  ['timestamps and spaces after commas', 'at, talk\n2031-03-04 08:00, 1.5\n2031-03-04 08:05, 20'],
  ['notes beside the table', 'kind,talk,,\na,1.5,,note\nb,20,,\n,,,more'],
  ['notes beside a table that is not padded', 'kind,talk\na,1.5\nb,20,,note'],
  ['a last row that is called average', 'kind,talk\nlow,1.5\naverage,20'],
  ['a quote inside a cell', 'size,talk\n5" pipe,1.5\nb,20'],
  ['a padded title and empty rows', 'Calls, March;;\n;;\nid;kind;talk\n1;a;1,5\n;;\n\n2;b;20\n;;\n'],
  ['a title with a comma', 'Calls, March\nkind;talk\na;1,5\nb;20,0'],
  ['a title as wide as the table', 'Exported,yesterday\n\nkind,talk\na,1.5\nb,20'],
  ['a title with a figure', 'Year,2026\nid,kind,talk\n1,a,1.5\n2,b,20'],
  ['a title with a comma that is not quoted', 'Calls, March\n\nid,talk\n1,1.5\n2,20'],
  ['the word total', 'kind,talk\ntotal hip,1.5\ntotal knee,20'],
  ['other letter case', 'Kind, TALK \na,1.5\nb,20'],
  ['an order for the delimiter', 'sep=|\nkind|talk\na|1.5\nb|20'],
  ['semicolons in texts', 'tags,talk\na;b,1.5\nc;d,20'],
  ['line ends in a cell, and old Mac ones', 'kind,talk\r"a\rb",1.5\rb,20\r'],
  ['short rows', 'talk,note\n1.5\n20,late'],
  ['times', 'kind,talk\na,0:01:30\nb,00:20:00'],
])('a file with %s is read', async (_, content) => expect(await numbers(content, 'talk')).toEqual([1.5, 20]));

test.each([
  ['x\n"1,234.5"\n"2,000"', [1234.5, 2000]],
  ['k;x\na;1.234,5\nb;2.000', [1234.5, 2000]],
  ['k;x\na;1,234\nb;2,5', [1.234, 2.5]],
  ['k,x\na,1.234\nb,-2e3', [1.234, -2000]],
  ['k;x\na;1 234,5\nb;7%', [1234.5, 0.07]],
  ['x\n1:05:30\n8:30 PM\n12:15 am\n05:30.0', [65.5, 1230, 15, 5.5]],
  ['x\n08:30\n09:15', [510, 555]],
  ['x\n14:30\n22:30\n06:30', [870, 1350, 390]],
  ['x\n00\n08\n10', [0, 8, 10]],
  ['id,x,agent\n1,3,a\n2,5,b\n3,4,', [3, 5, 4]],
  ['k,x\nlow,1\nhigh,9\nlow,2\naverage,7', [1, 9, 2, 7]],
  ['k,x\npartial,50\ntotal,95\npartial,61', [50, 95, 61]],
  ['k,x\ngood,9\naverage,5\npoor,2\naverage,6\ngood,8', [9, 5, 2, 6, 8]],
])('%j has the numbers %j', async (text, values) => expect(await numbers(text)).toEqual(values));

test.each([
  ['order,30\norder,4', { header: false }, 'column 2', [30, 4]],
  ['2023,2024\n5,6', { header: 1 }, '2024', [6]],
  ['1,2\n3,4', {}, 'column 2', [2, 4]],
  ['Calls in March,2024\nagent,x\na,4', { header: 2 }, 'x', [4]],
  ['k,x\na,"1,234"', { decimal: '.' }, 'x', [1234]],
  ['k,x\na,"1,234"', { decimal: ',' }, 'x', [1.234]],
  ['x, min\n3,5\n4,25', { decimal: ',' }, 'x, min', [3.5, 4.25]],
  ['x\n03:30\n45:15', { durations: 'mm:ss' }, 'x', [3.5, 45.25]],
  ['x\n03:30\n45:15', { durations: 'hh:mm' }, 'x', [210, 2715]],
  ['k,x\na,1\nb,2\nTotal,3', { totals: false }, 'x', [1, 2, 3]],
])('%j is settled by %j', async (text, options, column, values) =>
  expect(await numbers(text, column, options)).toEqual(values),
);

test("times are in the model's unit, and need one", async () => {
  expect(await numbers('x\n1:30:00', 'x', { unit: 'hours' })).toEqual([1.5]);
  await expect(numbers('x\n1:30:00', 'x', { unit: null })).rejects.toThrow(/line 2.*give the model a unit/);
});

test('Windows-1252 is read, with its own marks, however late the first of them comes', async () => {
  const bytes = Buffer.from([...Buffer.from(`note\n${'plain\n'.repeat(1e5)}`), 0x80, 0xe9, 0x96]);
  expect((await table(bytes)).texts('NOTE').at(-1)).toBe('€é–');
});

test('UTF-8 with an escape character stays UTF-8', async () => {
  expect((await table('town\n\x1b[32mZürich')).texts('town')).toEqual(['\x1b[32mZürich']);
});

test('an empty row among rows of text makes no new header', async () => {
  const { columns, rows } = await table('name,team,talk\na,red,open\n\nb,red,open\nc,blue,3');
  expect([columns, rows.length]).toEqual([['name', 'team', 'talk'], 3]);
});

test('a missing value is null in rows, and is left out of numbers only on request', async () => {
  const calls = await table('talk,note\n3,none\nN/A,late\n#DIV/0!,\n,x\n10,NA');
  expect(calls.rows.map(({ talk, note }) => [talk, note])).toEqual([
    [3, 'none'],
    [null, 'late'],
    [null, null],
    [null, 'x'],
    [10, 'NA'],
  ]);
  expect(calls.numbers('talk', { missing: 'skip' })).toEqual([3, 10]);
  expect(() => calls.numbers('talk')).toThrow(/line 3.*missing: 'skip'/);
  const typo = await table('id,talk\n1,3\n2,1O\n3,5');
  expect(() => typo.numbers('talk', { missing: 'skip' })).toThrow(/"1O" in the column "talk" is not a number/);
  expect(() => typo.rows[0].talk).toThrow(/"1O".*though most of the column is/);
  expect(typo.where((row) => row.id !== 2).numbers('talk')).toEqual([3, 5]);
});

test.each(['1\nb,0815\na,3', '0:01:00\nb,5\na,0:03:00', '1\nb,1e999\na,3'])(
  'where leaves out the bad cell in %j',
  async (cells) => {
    const calls = await table(`k,x\na,${cells}`);
    expect(() => calls.numbers('x', { missing: 'skip' })).toThrow(/line 3/);
    expect(calls.where({ k: 'a' }).numbers('x')).toEqual([1, 3]);
  },
);

test('where takes values in any letter case, lists, numbers, null and tests, and leaves out a total', async () => {
  const calls = await table('kind,line,talk\nOrder,1.0,3\nfault,2,4\norder ,,5\nTotal,,12');
  const talks = (test) => calls.where(test).numbers('talk');
  expect(
    [
      { kind: 'order' },
      { KIND: ['fault', 'order'], line: 1 },
      { line: null, kind: 'order' },
      { kind: 'fault', line: 1 },
    ].map(talks),
  ).toEqual([[3, 5], [3], [5], []]);
  expect(talks((row) => row.kind !== 'Total')).toEqual([3, 4, 5]);
  expect(() => talks({ kind: ['order', 'faults'] })).toThrow(
    /no row has "faults" in the column "kind"; it has "Order", "fault"/,
  );
  expect(() => talks({ line: 3 })).toThrow(/no row has 3/);
  expect(talks((row) => row.kind === 'other')).toEqual([]);
  expect(() => talks({ line: null })).toThrow(/seems to sum up/);
});

test.each([
  ['k,x\na,"1,234"', /calls.csv, line 2, column 2: "1,234" in the column "x" could mean 1234 or 1.234/],
  ['k,x\na,3.5\nb,"1,234"', /line 3.*could mean/],
  ['x\n1,234\n17', /line 2.*could mean/],
  ['k;x\na;1.234\nb;17', /line 2.*could mean/],
  ['k;x\na;1,5\nb;2.5', /line 3.*another decimal mark than "1,5" on line 2/],
  ['k,x\n"a\nb",1\nc,n/a', /line 4, column 2: "n\/a" in the column "x" is not a number/],
  ['x\nn/a\n3', /line 2.*not a number/],
  ['k,x\na,1\nb,\nc,2', /line 3.*is empty/],
  ['k,x\na,1,5\nb,2,5', /line 2: this row has 3 cells.*in quotes/],
  ['k,x\na,1\nb,2\nTotal,3', /line 4.*seems to sum up/],
  ['k,x\nMon,3\nMon,4\nMon Total,7\nTue,5\nTue Total,5', /line 4.*seems to sum up/],
  ['k,x\na,3\nb,4\n\n,7', /line 5.*seems to sum up/],
  ['k,x\nAverage,3\na,2\nb,4', /line 2.*seems to sum up/],
  ['k\tx\na\t1.250\nb\t980', /line 2.*could mean/],
  ['x, min\n3,5\n4,25', /line 1.*one column with decimal commas, or two/],
  ['k,x\na,2\na,4\nAverage,3\nb,5\nb,6\nAverage,5.5\nc,1\nc,2\nAverage,1.5', /line 4.*seems to sum up.*totals: false/],
  ['k,x\na,3\nb,4\nc,4\nAverage,4\na,7\nb,8\nc,8\nAverage,8\na,1\nb,3\nc,3\nAverage,2', /line 5.*seems to sum up/],
  ['k,x\nAverage,4\na,3\nb,5\nAverage,8\na,7\nb,9\nAverage,2\na,1\nb,3', /line 2.*seems to sum up/],
  ['wait,x\n1,2\n\nwait,x\n3,4', /line 4.*not a number/],
  ['agent,x\nAnn,pending\n\nBob,waiting\nCy,4', /header: 1 or header: 4/],
  ['x\n05:00\n10:00\n03:00\n15:00', /hours or minutes/],
  ['k,n,x\na,1,3\nb,3,7\nTotal,4,6\nnote,,', /line 4.*seems to sum up/],
  [
    'order,30\norder,4\nfault,6',
    /line 1: "order, 30" could be the header or a row of data.*header: 1 or header: false/,
  ],
  ['x,talk\nmin,min\n1,2', /line 1: the header could be "x, talk" or, further down, "min, min".*units/],
  ['# by Ann\n# in March\nx\n1', /header: 1 or header: 3/],
  ['k,x\na\0,1\nb,2', /zero byte/],
  ['2023,2024\n5,6', /could be the header/],
  ['Calls in March,2024\nagent,x\na,4', /header: 1 or header: 2/],
  ['x\n0815\n0901', /line 2.*begins with 0.*texts/],
  ['x\n03:25\n04:10', /line 2.*hours or minutes.*durations: 'mm:ss'/],
  ['x\n12:30\n08:15', /line 2.*hours or minutes/],
  ['x\n58:10.0\n59:40.5\n01:12.3', /timestamp that Excel has cut/],
  ['x\n4:35\n1:05:20', /line 2.*hours or minutes/],
  ['x\n08:30\n12', /line 3.*a plain number among times/],
  ['x\n03:10\n45:10', /line 2.*hours or minutes/],
  ['k,x\na,2026-03-01 08:30', /is a date; read it with times/],
  ['k,x\na,1\n"b,2\nc,3', /line 3: the quotes/],
  ['x,X,x\n1,2,3', /columns 1 and 3 are both named "x"/],
  ['a,b\n1,2', /no column "x"; it has "a", "b"/],
  ['k,x\na,1e999', /too large/],
  ['\n\n', /it is empty/],
  [Buffer.from('x\n1', 'utf16le'), /UTF-16 without a byte order mark/],
  [gzipSync('x\n1\n2\n3').subarray(0, 15), /damaged gzip file/],
  [Buffer.from('PK\x03\x04rest'), /calls.csv: it is a zip file, but not a whole .xlsx/],
])('%j is refused', async (content, message) => expect(numbers(content)).rejects.toThrow(message));

test('rows have numbers and texts, and a doubtful field throws only when it is read or copied', async () => {
  const { rows, columns } = await table('id,Talk,sum,note\n007,1.5,"1,234",\n008,,5,late');
  expect(columns).toEqual(['id', 'Talk', 'sum', 'note']);
  expect(rows.map(({ id, Talk, note }) => ({ id, Talk, note }))).toEqual([
    { id: '007', Talk: 1.5, note: null },
    { id: '008', Talk: null, note: 'late' },
  ]);
  expect(rows[0].talk).toBe(1.5);
  for (const use of [(row) => row.sum, (row) => row.SUM, (row) => ({ ...row }), JSON.stringify])
    expect(() => use(rows[1])).toThrow(/line 2.*could mean/);
});

test('no run can change the data of the next', async () => {
  const [table, json] = [await reader('x\n2\n1'), await reader('{ "x": [2, 1] }', { file: 'x.json' })];
  table().where((row) => Reflect.set(row, 'x', 7));
  table().numbers('x').sort();
  table().rows[0].x = 9;
  json().x.sort();
  expect([table().numbers('x'), table().rows[0].x, json()]).toEqual([[2, 1], 2, { x: [2, 1] }]);
});

test('bad JSON is refused with its place', async () => {
  await expect(reader('{\n "a": 1\n "b": 2 }', { file: 'x.json' })).rejects.toThrow(
    /^x.json, line 3, column 2: it is not JSON/,
  );
});

test.each([
  ['with a byte order mark', '\uFEFFtown\nZürich\n'],
  ['without one', `town\n${'Zürich\n'.repeat(20)}`],
])('a stray byte leaves UTF-8 %s as it is', async (_, text) =>
  expect((await table(Buffer.from([...Buffer.from(text), 0x96]))).texts('town')[0]).toBe('Zürich'),
);

test('a quoted cell is left whole after a cell with a quote inside', async () => {
  expect((await table('size,note\n5" pipe,"x, ""y"", z"\nb, "c"')).texts('note')).toEqual(['x, "y", z', 'c']);
});
