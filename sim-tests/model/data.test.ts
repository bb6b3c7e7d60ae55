import { expect, test } from 'vitest';
import { openData } from '../../src/model/data/data-file.js';
import { dataText } from '../../src/model/data/decode.js';

function open(content, unit = 'minutes', file = 'calls.csv') {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  return openData({ file, text: dataText(bytes, file) }, unit ?? undefined);
}

test.each([
  ['commas', 'kind,talk\na,1.5\nb,20\n'],
  ['semicolons and decimal commas', 'kind;talk\r\na;1,5\r\nb;20\r\n'],
  ['semicolons and points', 'kind;talk\na;1.5\nb;20'],
  ['tabs', 'kind\ttalk\n\t1,5\nb, c\t20'],
  ['quoted decimal commas', 'kind,talk\na,"1,5"\nb,20'],
  ['spaces after commas', 'kind, talk\n"a, b", "1.5"\nb, 20'],
  ['one column of decimal commas', 'talk\n1,5\n20,0'],
  ['a title over that', 'Calls, March\ntalk\n1,5\n20,0'],
  ['a byte order mark', '\uFEFFtalk,kind\n1.5,a\n20,b'],
  ['UTF-16', Buffer.from('\uFEFFkind\ttalk\r\na\t1.5\r\nb\t20\r\n', 'utf16le')],
  ['a padded title and empty rows', 'Calls, March;;\n;;\nid;kind;talk\n1;a;1,5\n;;\n\n2;b;20\n;;\n'],
  ['a title with a comma', 'Calls, March\nkind;talk\na;1,5\nb;20,0'],
  ['a title as wide as the table', 'Exported,yesterday\n\nkind,talk\na,1.5\nb,20'],
  ['a title with a figure', 'Year,2026\nid,kind,talk\n1,a,1.5\n2,b,20'],
  ['a title with a comma that is not quoted', 'Calls, March\nid,talk\n1,1.5\n2,20'],
  ['the word total', 'kind,talk\ntotal hip,1.5\ntotal knee,20'],
  ['other letter case', 'Kind, TALK \na,1.5\nb,20'],
  ['an order for the delimiter', 'sep=|\nkind|talk\na|1.5\nb|20'],
  ['semicolons in texts', 'tags,talk\na;b,1.5\nc;d,20'],
  ['line ends in a cell, and old Mac ones', 'kind,talk\r"a\rb",1.5\rb,20\r'],
  ['short rows', 'talk,note\n1.5\n20,late'],
  ['times', 'kind,talk\na,0:01:30\nb,00:20'],
])('a file with %s is read', (_, content) => expect(open(content)().numbers('talk')).toEqual([1.5, 20]));

test.each([
  ['x\n"1,234.5"\n"2,000"', [1234.5, 2000]],
  ['k;x\na;1.234,5\nb;2.000', [1234.5, 2000]],
  ['k;x\na;1,234\nb;2,5', [1.234, 2.5]],
  ['k,x\na,1.234\nb,-2e3', [1.234, -2000]],
  ['k;x\na;1 234,5\nb;7%', [1234.5, 0.07]],
  ['x\n08:30\n1:05:30\n8:30 PM\n12:15 am\n05:30.0', [510, 65.5, 1230, 15, 5.5]],
])('%j has the numbers %j', (text, numbers) => expect(open(text)().numbers('x')).toEqual(numbers));

test("times are in the model's unit, and need one", () => {
  expect(['seconds', 'hours'].map((unit) => open('x\n1:30', unit)().numbers('x'))).toEqual([[5400], [1.5]]);
  expect(() => open('x\n1:30', null)().numbers('x')).toThrow(/line 2.*give the model a unit/);
});

test('Windows-1252 is read, with its own marks', () => {
  const bytes = Buffer.from([...Buffer.from('dur'), 0xe9, 0x65, 10, 0x80, 0x96]);
  expect(open(bytes)().texts('DURÉE')).toEqual(['€–']);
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
  ['x\n4:35\n1:05:20', /line 2.*hours or minutes/],
  ['x\n08:30\n12', /line 3.*a plain number among times/],
  ['x\n03:10\n45:10', /line 3.*hours or minutes/],
  ['k,x\na,2026-03-01 08:30', /is a date/],
  ['k,x\na,1\n"b,2\nc,3', /line 3: the quotes/],
  ['x,X,x\n1,2,3', /columns 1 and 3 are both named "x"/],
  ['a,b\n1,2', /no column "x"; it has "a", "b"/],
  ['k,x\na,1e999', /too large/],
  ['\n\n', /it is empty/],
  [Buffer.from('PK\x03\x04rest'), /calls.csv: it is a spreadsheet such as .xlsx.*save the sheet as CSV/],
])('%j is refused', (content, message) => expect(() => open(content)().numbers('x')).toThrow(message));

test('rows have numbers and texts, and a doubtful field throws only when it is read or copied', () => {
  const { rows, columns } = open('id,Talk,sum,note\n007,1.5,"1,234",\n008,,5,late')();
  expect(columns).toEqual(['id', 'Talk', 'sum', 'note']);
  expect(rows.map(({ id, Talk, note }) => ({ id, Talk, note }))).toEqual([
    { id: '007', Talk: 1.5, note: null },
    { id: '008', Talk: null, note: 'late' },
  ]);
  expect(rows[0].talk).toBe(1.5);
  for (const use of [(row) => row.sum, (row) => row.SUM, (row) => ({ ...row }), JSON.stringify])
    expect(() => use(rows[1])).toThrow(/line 2.*could mean/);
});

test('no run can change the data of the next', () => {
  const [table, json] = [open('x\n2\n1'), open('{ "x": [2, 1] }', 'minutes', 'x.json')];
  table().numbers('x').sort();
  table().rows[0].x = 9;
  json().x.sort();
  expect([table().numbers('x'), table().rows[0].x, json()]).toEqual([[2, 1], 2, { x: [2, 1] }]);
});

test('bad JSON is refused with its place', () => {
  expect(() => open('{\n "a": 1\n "b": 2 }', 'minutes', 'x.json')).toThrow(/^x.json, line 3, column 2: it is not JSON/);
});
