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
import { inReadersWords, ReadingOptions } from './reading-options.js';
import { digest } from './saved-work.js';

/** A table as a CSV file that the page reads back with the same options, so with its header on the same line. */
function csvOf(content: RawTable): string {
  const { names, lines, headerLine, options, delimiter } = content;
  // Without a header, columns are identified by position, so the unused ones stay in as empty columns.
  const kept = headerLine > 0 ? keptIn(content) : [...names.keys()];
  const columns = kept.map((column) => content.columns[column].split(SEPARATOR));
  const rows = [
    ...(headerLine > 0 ? [kept.map((column) => names[column])] : []),
    ...Array.from(lines, (_, row) => columns.map((cells) => cells[row])),
  ];
  const format = {
    delimiter: /^[^\0]$/.test(delimiter) ? delimiter : ',',
    escapeFormulae: /^(?![-+]?[\d.,:%]*$)[=+@-]/,
  };
  const text = '\r\n'.repeat((options.header || 1) - 1) + Papa.unparse(rows, format);
  return forExcel(text);
}

export interface DataField {
  readonly element: HTMLElement;
  show(file: OwnFile | undefined): void;
  /** Shows why the model cannot use the reader's file. An empty text clears the message. */
  blame(problem: string): void;
  /** Resolves when the file that was chosen last has been read. */
  ready(): Promise<void>;
}

/** One of a model's data files, which the reader can look at, or swap for their own. Nothing leaves the page. */
export function dataField(model: PageModel, name: string, onChange: (file: OwnFile | undefined) => void): DataField {
  const usual = model.content.data[name];
  const { file: _file, ...usualOptions } = model.outline.data[name];
  /** The reader's file, kept to be read again if they choose other options. */
  let chosen: File | undefined;
  let busy = Promise.resolve();
  const reading = new ReadingOptions(() => {
    if (chosen) busy = read(chosen);
  });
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
  field.element.append(refusal, reading.element);

  function show(file: OwnFile | undefined): void {
    shown.textContent = file ? `your ${file.file}` : usual.file;
    shown.title = '';
    back.hidden = file === undefined;
    if (file?.file !== chosen?.name) chosen = undefined;
    reading.element.hidden ||= chosen === undefined;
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

  function take(file: File): void {
    chosen = file;
    reading.reset(usualOptions);
    reading.element.hidden = typeof usual.content === 'string';
    busy = read(file);
  }

  async function read(source: File): Promise<void> {
    const { options } = reading;
    try {
      checkStandIn(name, usual.file, source.name);
      const whole = await dataFileOf(
        await bytesOf(source, 'a data file', MAX_DATA_BYTES),
        source.name,
        options,
        digest,
      );
      if (source !== chosen || options !== reading.options) return;
      const hasOwnOptions = JSON.stringify(options) !== JSON.stringify(usualOptions);
      const hash = hasOwnOptions ? digest(whole.hash + JSON.stringify(options)) : whole.hash;
      // Keep only the columns in use, since the file also goes into the browser's storage and any saved copy.
      const file = withUsedColumns(whole, model.content.columns[name]);
      use({ ...file, hash, hasOwnOptions });
      if (typeof file.content === 'string') return;
      shown.title = layoutNotice(file.content) ?? '';
      if (file.content.titleRows > 0) shown.textContent += ', below its title';
    } catch (error) {
      if (source !== chosen || options !== reading.options) return;
      reading.offerFor(messageOf(error), (error as { sheets?: string[] }).sheets);
      refusal.textContent = `${inReadersWords(messageOf(error))}. The page still uses ${shown.textContent}.`;
    }
  }

  function blame(problem: string): void {
    const advice =
      chosen === undefined && problem !== inReadersWords(problem) ? ' Choose the file again for that.' : '';
    reading.offerFor(problem);
    field.say(problem && `${inReadersWords(problem)}.${advice}`);
  }

  return { element: field.element, show, blame, ready: () => busy };
}
