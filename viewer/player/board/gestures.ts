import { button } from '../../shared/dom.js';
import type { Camera } from './camera.js';
import type { Point } from './painter.js';

const DRAG_DISTANCE = 5;

export const ZOOM_SHORTCUT = ['Z  X', 'Zoom in, out (or the wheel, or a pinch; drag to pan)'] as const;

export function zoomButtons(press: (key: 'z' | 'x') => void): HTMLElement[] {
  return [
    button({ 'aria-label': 'Zoom out', title: 'Zoom out (X)' }, () => press('x'), '−'),
    button({ 'aria-label': 'Zoom in', title: 'Zoom in (Z)' }, () => press('z'), '+'),
  ];
}

const apart = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Lets dragging, pinching and the wheel move a camera. */
export function followGestures(
  canvas: HTMLCanvasElement,
  cameraNow: () => Camera,
  { moved, clicked }: { moved(): void; clicked(point: Point): void },
): void {
  const onScreen = (event: MouseEvent): Point => ({ x: event.clientX, y: event.clientY });
  /** The canvas follows the camera only at the next frame, and several events can come before that. */
  const inView = ({ x, y }: Point): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    const [drawnX, drawnY] = (canvas.dataset.inset ?? '0 0').split(' ').map(Number);
    return { x: x - left + drawnX - cameraNow().inset.x, y: y - top + drawnY - cameraNow().inset.y };
  };
  const pointers = new Map<number, Point>();
  let dragged = false;
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, onScreen(event));
    dragged = pointers.size > 1;
  });
  canvas.addEventListener('pointermove', (event) => {
    const [last, now] = [pointers.get(event.pointerId), onScreen(event)];
    if (last === undefined) return;
    dragged ||= apart(now, last) > DRAG_DISTANCE;
    if (!dragged) return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, now);
    if (other === undefined) cameraNow().pan(now.x - last.x, now.y - last.y);
    else cameraNow().magnify(apart(now, other) / (apart(last, other) || 1), inView(other));
    moved();
  });
  for (const type of ['pointerup', 'pointercancel'] as const)
    canvas.addEventListener(type, (event) => pointers.delete(event.pointerId));
  canvas.addEventListener('click', (event) => dragged || clicked(inView(onScreen(event))));
  const zoom = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    cameraNow().magnify(2 ** (-Math.max(-100, Math.min(100, pixels)) / 300), inView(onScreen(event)));
    moved();
  };
  canvas.addEventListener('wheel', zoom, { passive: false });
  canvas.addEventListener('webglcontextrestored', moved);
}

/** Puts the element that holds a canvas where the camera has its view. */
export function placeView(holder: HTMLElement, canvas: HTMLCanvasElement, { inset: { x, y } }: Camera): void {
  if (canvas.dataset.inset === `${x} ${y}`) return;
  canvas.dataset.inset = `${x} ${y}`;
  holder.style.translate = `${x}px ${y}px`;
}
