import { Crowd } from '../../../../../src/flow/crowd.js';
import type { Flow } from '../../../../../src/flow/flow.js';
import { countUntil } from '../../../../../src/log/replay.js';
import type { SimulationLog } from '../../../../../src/log/simulation-log.js';
import { download, el, setText } from '../../../../shared/dom.js';
import { canvasOf, fontOf } from '../../../board/art.js';
import { Camera } from '../../../board/camera.js';
import { followGestures, placeView } from '../../../board/gestures.js';
import type { Painter, Point } from '../../../board/painter.js';
import { INK, PAPER } from './art.js';
import type { Box } from './box.js';
import { drawPlace, drawTokens, type Lens, readingOf } from './draw-moment.js';
import { drawPlan } from './draw-plan.js';
import type { Plan } from './plan.js';
import { type Instant, type Spot, Usher } from './positions.js';

const LARGEST_SCALE = 2.2;

export interface FlowActions {
  redraw(): void;
  chooseProcess(id: number): void;
  choosePlace(name: string): void;
}

/** A model's places and what moves between them, on a canvas that can be zoomed. */
export class FlowView {
  readonly element: HTMLElement;
  private readonly holder = el('div', { class: 'flow-holder' });
  private readonly camera: Camera;
  private readonly crowd: Crowd;
  private readonly usher: Usher;
  private readonly observer: ResizeObserver;
  /** What the canvas shows, for those who cannot see it. */
  private readonly captions: Map<Box, HTMLElement>;
  private room = { width: 0, height: 0 };
  private spots: readonly Spot[] = [];

  constructor(
    private readonly painter: Painter,
    private readonly log: SimulationLog,
    flow: Flow,
    private readonly plan: Plan,
    private readonly bottlenecks: ReadonlySet<string>,
    private readonly actions: FlowActions,
  ) {
    const { canvas } = painter;
    const { left, top, right, bottom } = plan.extent;
    this.camera = new Camera(right - left, bottom - top, LARGEST_SCALE);
    this.crowd = new Crowd(flow, log.events.length);
    this.usher = new Usher(flow, plan);
    this.captions = new Map([...plan.boxes].map(([{ name }, box]) => [box, el('li', { 'data-place': name })]));
    canvas.ariaHidden = 'true';
    this.holder.append(
      canvas,
      el('ul', { class: 'captions', 'aria-label': 'The places now' }, ...this.captions.values()),
    );
    this.element = el(
      'div',
      { class: 'flow', 'data-shape': 'wide' },
      flow.places.length > 0 ? this.holder : el('p', {}, 'This run has no processes and no places to show.'),
    );
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      this.room = contentRect;
      actions.redraw();
    });
    this.observer.observe(this.element);
    followGestures(canvas, this.camera, { moved: actions.redraw, clicked: (point) => this.click(point) });
  }

  zoom(factor: number): void {
    this.camera.magnify(factor);
  }

  draw(instant: Instant, followed: number | null): void {
    const { camera, painter, plan, room } = this;
    if (room.width === 0) return;
    const { cursor, time, lag } = instant;
    const crowd = this.crowd.at(cursor, lag > 0 ? Math.min(cursor, countUntil(this.log, time - lag)) : cursor);
    const positions = this.usher.positions(crowd, instant, followed);
    const chosen = positions.spots.find(({ token }) => token.id === followed)?.point;
    camera.fit(Math.floor(room.width), Math.floor(room.height));
    if (chosen && lag > 0)
      for (const margin of [-60, 60])
        camera.bringIntoView({ x: chosen.x - plan.extent.left + margin, y: chosen.y - plan.extent.top + margin });
    const lens = this.lens();
    const origin = lens.toView({ x: 0, y: 0 });
    this.spots = positions.spots;
    placeView(this.holder, painter.canvas, camera);
    painter.frame(camera.width, camera.height, () => {
      painter.backdrop(camera.width, camera.height, `${origin.x} ${origin.y} ${lens.scale}`, (pen) => {
        pen.transform(lens.scale, 0, 0, lens.scale, origin.x, origin.y);
        drawPlan(pen, plan, this.bottlenecks);
        this.placeCaptions(lens);
      });
      for (const [box, caption] of this.captions) {
        const reading = readingOf(box, cursor, positions.taken.get(box.place)?.size ?? 0);
        const more = [
          reading.waiting > 0 ? `, ${reading.waiting} waiting` : '',
          reading.down > 0 ? `, ${reading.down} down` : '',
        ];
        drawPlace(painter, lens, box, reading, positions);
        setText(caption, `${box.place.name}: ${reading.words}${more.join('')}`);
      }
      drawTokens(painter, lens, positions, followed);
    });
  }

  /** Downloads what is in view as a PNG, under a line of text. Call it straight after `draw`, while the canvas has its frame. */
  save(heading: string): void {
    const { width, height } = this.camera;
    const picture = canvasOf(width, height + 30, (pen) => {
      pen.fillStyle = PAPER;
      pen.fillRect(0, 0, width, height + 30);
      pen.drawImage(this.painter.canvas, 0, 30, width, height);
      Object.assign(pen, { font: fontOf(15), fillStyle: INK });
      pen.fillText(heading, 14, 24);
    });
    picture.toBlob((blob) => blob && download('flow.png', blob));
  }

  destroy(): void {
    this.observer.disconnect();
    this.painter.destroy();
  }

  private lens(): Lens {
    const { camera, plan } = this;
    return {
      scale: camera.cell,
      toView: ({ x, y }) => camera.toView(x - plan.extent.left + 0.5, y - plan.extent.top + 0.5),
    };
  }

  private placeCaptions({ scale, toView }: Lens): void {
    for (const [{ left, top, width, height }, caption] of this.captions) {
      const { x, y } = toView({ x: left, y: top });
      caption.style.cssText = `left: ${x}px; top: ${y}px; width: ${width * scale}px; height: ${height * scale}px`;
    }
  }

  private click(inView: Point): void {
    const { scale, toView } = this.lens();
    const origin = toView({ x: 0, y: 0 });
    const point = { x: (inView.x - origin.x) / scale, y: (inView.y - origin.y) / scale };
    const distance = (spot: Spot): number => Math.hypot(spot.point.x - point.x, spot.point.y - point.y);
    const [nearest] = this.spots
      .filter((spot) => distance(spot) <= Math.max(12, 10 / scale))
      .sort((a, b) => distance(a) - distance(b));
    const box = [...this.captions.keys()].find((one) => one.covers(point));
    if (nearest) this.actions.chooseProcess(nearest.token.id);
    else if (box) this.actions.choosePlace(box.place.name);
  }
}
