import { messageOf } from '../../src/input/show.js';
import { checkStandIn, openData } from '../../src/model/data/data-file.js';
import { dataText, MAX_DATA_BYTES } from '../../src/model/data/decode.js';
import { button, bytesOf, chooseFile, download, el } from '../shared/dom.js';
import { Field } from '../shared/field.js';
import type { OwnFile, PageModel } from './model.js';

/** One of a model's data files, which the reader can look at, or swap for their own. Nothing leaves the page. */
export function dataField(
  model: PageModel,
  name: string,
  first: OwnFile | undefined,
  onChange: (file: OwnFile | undefined) => void,
): HTMLElement {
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
    () => download(usual.file, usual.text),
    'Download',
  );
  const field = new Field(model.label(name), choose, [shown, choose, back, sample]);
  field.element.append(refusal);

  function show(file: OwnFile | undefined): void {
    shown.textContent = file ? `your ${file.file}` : usual.file;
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
      const text = dataText(await bytesOf(chosen, 'a data file', MAX_DATA_BYTES), chosen.name);
      openData({ file: chosen.name, text }, model.outline.unit);
      use({ file: chosen.name, text });
    } catch (error) {
      refusal.textContent = `${messageOf(error)}. The page still uses ${shown.textContent}.`;
    }
  }

  show(first);
  return field.element;
}
