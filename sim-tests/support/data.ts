import { strToU8, zipSync } from 'fflate';
import { openData } from '../../src/model/data/data-file.js';
import { dataFileOf } from '../../src/model/data/read-data-file.js';

export const dataFile = (content, options = {}, file = 'calls.csv') =>
  dataFileOf(typeof content === 'string' ? Buffer.from(content) : content, file, options, () => '');

/** The function that gives each run its table. */
export const reader = async (content, { unit = 'minutes', file = 'calls.csv', ...options } = {}) =>
  openData(await dataFile(content, options, file), unit ?? undefined).read;

export const table = async (content, options = {}) => (await reader(content, options))();

const XML = 'http://schemas.openxmlformats.org';
const STYLES = { timestamp: 1, date: 2, time: 3 };

function cellXml(cell, place) {
  if (cell === null) return `<c r="${place}" s="1"/>`;
  if (typeof cell === 'string') return `<c r="${place}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  if (typeof cell === 'number') return `<c r="${place}"><v>${cell}</v></c>`;
  const [[kind, value]] = Object.entries(cell);
  return `<c r="${place}" ${kind in STYLES ? `s="${STYLES[kind]}"` : `t="${kind}" s="${Number(kind === 'd')}"`}><v>${value}</v></c>`;
}

/** An .xlsx file. A cell is a text, a number, null, or an object such as { timestamp: 47911.5 } or { e: '#DIV/0!' }. */
export function workbook(sheets: Record<string, unknown[][]>, more = {}) {
  const names = Object.keys(sheets);
  const each = (list, xml) => list.map(xml).join('');
  const rowXml = (row, line) =>
    `<row r="${line + 1}">${each(row, (cell, nth) => cellXml(cell, `${'ABCDEF'[nth]}${line + 1}`))}</row>`;
  const link = (id, type, target) =>
    `<Relationship Id="${id}" Type="${XML}/officeDocument/2006/relationships/${type}" Target="${target}"/>`;
  const type = (part, name) =>
    `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${name}+xml"/>`;
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${XML}/package/2006/content-types">${type('workbook', 'sheet.main')}${type('styles', 'styles')}${each(names, (_, nth) => type(`worksheets/s${nth}`, 'worksheet'))}</Types>`,
    'xl/workbook.xml': `<workbook xmlns="${XML}/spreadsheetml/2006/main" xmlns:r="${XML}/officeDocument/2006/relationships"><sheets>${each(names, (name, nth) => `<sheet name="${name}" sheetId="${nth + 1}" r:id="s${nth}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each(names, (_, nth) => link(`s${nth}`, 'worksheet', `worksheets/s${nth}.xml`))}${link('f', 'styles', 'styles.xml')}</Relationships>`,
    'xl/styles.xml': `<styleSheet><cellXfs>${each([0, 22, 14, 21], (id) => `<xf numFmtId="${id}"/>`)}</cellXfs></styleSheet>`,
    ...Object.fromEntries(
      names.map((name, nth) => [
        `xl/worksheets/s${nth}.xml`,
        `<worksheet><sheetData>${each(sheets[name], rowXml)}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync({ ...Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), ...more });
}
