import { button, el, svg } from '../../shared/dom.js';
import type { Playback } from '../playback/playback.js';
import type { Show } from '../show.js';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16, 64, 256];
const PLAY = 'M4 2L14 8L4 14Z';
const PAUSE = 'M3 2H7V14H3ZM9 2H13V14H9Z';

export const TRANSPORT_SHORTCUTS = [
  ['Space', 'Play or pause'],
  ['←  →', 'Step back or forward'],
  [',  .', 'Previous or next event'],
  ['Home  End', 'The start or the end'],
  ['−  +', 'Slower or faster'],
] as const;

/** The buttons and keys that move through time. */
export class Transport {
  readonly element: HTMLElement;
  private readonly actions: ReadonlyMap<string, () => void>;
  private readonly playButton: HTMLElement;
  private readonly speed = el(
    'select',
    { 'aria-label': 'Speed' },
    ...SPEEDS.map((value) => el('option', { value }, `${value}×`)),
  );

  constructor(
    private readonly playback: Playback,
    show: Show,
  ) {
    const setSpeed = (index: number): void => {
      this.speed.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, index));
      playback.speed = SPEEDS[this.speed.selectedIndex];
    };
    const faster = (): void => setSpeed(this.speed.selectedIndex + 1);
    this.actions = new Map([
      [' ', () => (playback.playing ? playback.pause() : playback.play())],
      ['arrowleft', () => playback.step(-1, show.stride)],
      ['arrowright', () => playback.step(1, show.stride)],
      [',', () => playback.stepEvent(-1)],
      ['.', () => playback.stepEvent(1)],
      ['home', () => playback.seekEvent(0)],
      ['end', () => playback.seekEvent(Infinity)],
      ['-', () => setSpeed(this.speed.selectedIndex - 1)],
      ['+', faster],
      ['=', faster],
    ]);
    const control = (key: string, label: string, d: string, style = ''): HTMLElement =>
      button(
        { class: `control ${style}`, 'aria-label': label, title: label },
        () => this.key(key),
        svg('svg', { viewBox: '0 0 16 16' }, svg('path', { d })),
      );
    const step = show.unit === 'Turn' ? 'turn' : 'time step';
    this.playButton = control(' ', 'Play', PLAY, 'primary');
    setSpeed(SPEEDS.indexOf(1));
    this.speed.addEventListener('change', () => setSpeed(this.speed.selectedIndex));
    this.element = el(
      'div',
      { class: 'transport' },
      control('home', 'Go to the start', 'M2 3H4V13H2ZM14 3V13L5 8Z'),
      control('arrowleft', `Previous ${step}`, 'M8 3V13L1 8ZM15 3V13L8 8Z'),
      control(',', 'Previous event', 'M8 4V12L1 8ZM10 8a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0'),
      this.playButton,
      control('.', 'Next event', 'M8 4V12L15 8ZM1 8a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0'),
      control('arrowright', `Next ${step}`, 'M8 3V13L15 8ZM1 3V13L8 8Z'),
      control('end', 'Go to the end', 'M12 3H14V13H12ZM2 3V13L11 8Z'),
      this.speed,
    );
  }

  key(key: string): boolean {
    this.actions.get(key)?.();
    return this.actions.has(key);
  }

  draw(): void {
    const label = this.playback.playing ? 'Pause' : 'Play';
    if (this.playButton.ariaLabel === label) return;
    this.playButton.ariaLabel = label;
    this.playButton.title = label;
    this.playButton.querySelector('path')?.setAttribute('d', this.playback.playing ? PAUSE : PLAY);
  }
}
