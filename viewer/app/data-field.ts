import Papa from 'papaparse';
import { forExcel } from '../../src/experiment/csv.js';
import { messageOf } from '../../src/input/show.js';
import { checkStandIn } from '../../src/model/data/data-file.js';
import { keptIn, withUsedColumns } from '../../src/model/data/kept-columns.js';
import { layoutNotice, type RawTable, SEPARATOR } from '../../src/model/data/raw-table.js';
import { dataFileOf, MAX_DATA_BYTES } from '../../src/model/data/read-data-file.js';
import { button, bytesOf, chooseFile, download, el } from '../shared/dom.js';
import { Field } from '../shared/field.js';
import type { OwnFile, PageModel } from './model.js';
import { digest } from './saved-work.js';

/** A table as a CSV file that the page reads back with the same options, so with its header on the same line. */
function csvOf(content: RawTable): string {
  const { names, lines, headerLine, options, delimiter } = content;
  // Without a header, a column is known by its place, so those that were left out stay as empty ones.
  const kept = headerLine > 0 ? keptIn(content) : [...names.keys()];
  const columns = kept.map((column) => content.columns[column].split(SEPARATOR));
  const rows = [
    ...(headerLine > 0 ? [kept.map((column) => names[column])] : []),
    ...lines.map((_, row) => columns.map((cells) => cells[row])),
  ];
  const format = {
    delimiter: /^[^\0]$/.test(delimiter) ? delimiter : ',',
    escapeFormulae: /^(?![-+]?[\d.,:%]*$)[=+@-]/,
  };
  const text = '\r\n'.repeat((options.header || 1) - 1) + Papa.unparse(rows, format);
  return forExcel(text);
}

/** One of a model's data files, which the reader can look at, or swap for their own. Nothing leaves the page. */
export function dataField(
  model: PageModel,
  name: string,
  onChange: (file: OwnFile | undefined) => void,
): { element: HTMLElement; show(file: OwnFile | undefined): void } {
  const usual = model.content.data[name];
  const shown = el('span', { class: 'file-name' });
  const refusal = el('p', { class: 'wrong', role: 'alert' });
  const choose = button(
    { 'aria-label': `Use my file for ${model.label(name)}` },
    () => chooseFile(take),
    'Use my file…',
  );
  const back = button({}, () => [use(undefined), choose.focus()], "Use the model's");
  const sample = button(
    { title: 'Download it, to see its columns' },
    () =>
      download(
        usual.file.replace(/\.xls[xm]$/i, '.csv').replace(/\.gz$/i, ''),
        typeof usual.content === 'string' ? usual.content : csvOf(usual.content),
      ),
    'Download',
  );
  const field = new Field(model.label(name), choose, [shown, choose, back, sample]);
  field.element.append(refusal);

  function show(file: OwnFile | undefined): void {
    shown.textContent = file ? `your ${file.file}` : usual.file;
    shown.title = '';
    back.hidden = file === undefined;
    sample.hidden = file !== undefined;
    refusal.textContent = '';
    field.say(
      file?.absent ? `This was made with ${file.file}, which a link cannot carry. Choose it, or use the model's.` : '',
    );
  }

  function use(file: OwnFile | undefined): void {
    show(file);
    onChange(file);
  }

  async function take(chosen: File): Promise<void> {
    try {
      checkStandIn(name, usual.file, chosen.name);
      const { file: _own, ...options } = model.outline.data[name];
      const whole = await dataFileOf(
        await bytesOf(chosen, 'a data file', MAX_DATA_BYTES),
        chosen.name,
        options,
        digest,
      );
      // The browser's storage and a saved copy get this file too.
      const file = withUsedColumns(whole, model.content.columns[name]);
      use(file);
      if (typeof file.content === 'string') return;
      shown.title = layoutNotice(file.content) ?? '';
      if (file.content.titleRows > 0) shown.textContent += ', below its title';
    } catch (error) {
      refusal.textContent = `${messageOf(error)}. The page still uses ${shown.textContent}.`;
    }
  }

  return { element: field.element, show };
}
