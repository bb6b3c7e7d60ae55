import { rateText } from '../../src/experiment/report/figures.js';
import { counted } from '../../src/input/show.js';
import { wilson } from '../../src/stats/intervals.js';
import { button, download, el } from '../shared/dom.js';
import { boardWords } from './score-view.js';
import type { Version, Versions } from './versions.js';

function scoreText({ base, score }: Version, assignment: string): string {
  if (score === undefined) return base === undefined ? 'Scored earlier' : 'Not scored';
  const { wins, forfeits, games, seed, board } = score;
  const lost = forfeits > 0 ? `, with ${counted(forfeits, 'forfeit')}` : '';
  const where = (score.assignment ?? assignment) === assignment ? `on ${boardWords(board)}` : 'in another assignment';
  return `${rateText(wins / games, wilson(wins, games))} of ${counted(games, 'game')} ${where}, seed ${seed}${lost}`;
}

/** Lists the scored versions and the drafts that were left, to read, restore, download or compare with. */
export class VersionsPane {
  readonly element = el('div', { class: 'stack versions' });
  /** The version that the user has chosen for Score to compare with. */
  yardstick: Version | undefined;

  constructor(
    private readonly file: string,
    private readonly assignment: string,
    private readonly versions: Versions,
    private readonly present: () => string,
    private readonly restore: (code: string) => void,
  ) {}

  draw(): void {
    const { all } = this.versions;
    const isWorthListing = ({ id, code, base }: Version): boolean =>
      base === undefined ||
      (code !== base &&
        code !== this.present() &&
        (all.findLast((one) => one.code === code && !one.base) ?? all.findLast((one) => one.code === code))?.id === id);
    const listed = all.filter(isWorthListing).reverse();
    this.element.replaceChildren(
      el(
        'p',
        { class: 'dim' },
        'Each version that you score is kept here. So is code that Open, Start again, Restore or another editor replaces.',
      ),
      ...listed.map((version) => this.entry(version)),
    );
  }

  private entry(version: Version): HTMLElement {
    const { id, code, time } = version;
    const when = time > 2 ? new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }) : '';
    const box = Object.assign(el('input', { type: 'checkbox' }), { checked: id === this.yardstick?.id });
    box.addEventListener('change', () => {
      for (const other of this.element.querySelectorAll('input')) other.checked &&= other === box;
      this.yardstick = box.checked ? version : undefined;
    });
    return el(
      'section',
      { class: 'version' },
      el(
        'p',
        {},
        el('b', {}, scoreText(version, this.assignment)),
        ' ',
        el('span', { class: 'dim' }, code === this.present() ? `${when} (in the editor)` : when),
      ),
      el(
        'div',
        { class: 'row' },
        button({}, () => this.restore(code), 'Restore'),
        button(
          { title: `Save this version as ${this.file}` },
          () => download(this.file, code),
          'Download this version',
        ),
        el('label', { class: 'row' }, box, 'Compare with this'),
      ),
      el('details', {}, el('summary', {}, 'View'), el('pre', { tabindex: 0 }, code)),
    );
  }
}
