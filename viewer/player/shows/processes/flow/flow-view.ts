import { Crowd } from '../../../../../src/flow/crowd.js';
import { countUntil } from '../../../../../src/log/replay.js';
import type { SimulationLog } from '../../../../../src/log/simulation-log.js';
import { download, el, setText } from '../../../../shared/dom.js';
import type { LegendEntry } from '../../../board/art.js';
import { Camera } from '../../../board/camera.js';
import { followGestures, placeView } from '../../../board/gestures.js';
import type { Painter, Point } from '../../../board/painter.js';
import { type Box, READABLE_SCALE } from './box.js';
import { drawCounts, drawPlace, drawTokens, type Lens, readingOf } from './draw-moment.js';
import { drawPlan } from './draw-plan.js';
import { type Plan, type PlanSource, planOf } from './plan.js';
import { type Instant, type Spot, Usher } from './positions.js';
import { snapshot } from './snapshot.js';

const LARGEST_SCALE = 2.2;
const USUAL_ASPECT = 1.6;
const PAN_STEP = 60;

/** All that depends on the shape of the room. */
interface Scene {
  readonly aspect: number;
  readonly plan: Plan;
  readonly camera: Camera;
  readonly usher: Usher;
  /** What the canvas shows, for those who cannot see it. */
  readonly captions: ReadonlyMap<Box, HTMLElement>;
}

export interface FlowActions {
  redraw(): void;
  chooseProcess(id: number): void;
  choosePlace(name: string): void;
}

/** A model's places and what moves between them, on a canvas that can be zoomed. */
export class FlowView {
  readonly element: HTMLElement;
  private readonly holder = el('div', { class: 'flow-holder' });
  private readonly list = el('ul', { class: 'captions', 'aria-label': 'The places now' });
  private readonly crowd: Crowd;
  private readonly observer: ResizeObserver;
  private scene: Scene;
  private room = { width: 0, height: 0 };
  private spots: readonly Spot[] = [];
  /** Where the followed token was when the view last went to it. */
  private sought = '';

  constructor(
    private readonly painter: Painter,
    private readonly log: SimulationLog,
    private readonly source: PlanSource,
    private readonly bottlenecks: ReadonlySet<string>,
    private readonly actions: FlowActions,
  ) {
    const [{ canvas }, [flow]] = [painter, source];
    this.crowd = new Crowd(flow, log.events.length);
    this.scene = this.sceneFor(USUAL_ASPECT);
    canvas.ariaHidden = 'true';
    this.holder.append(canvas, this.list);
    this.element = el(
      'div',
      { class: 'flow', 'data-shape': 'wide' },
      flow.places.length > 0 ? this.holder : el('p', {}, 'This run has no processes and no places to show.'),
    );
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      const aspect = contentRect.width / contentRect.height;
      const { zoom } = this.camera;
      if (Number.isFinite(aspect) && Math.abs(Math.log(aspect / this.scene.aspect)) > 0.15)
        this.scene = this.sceneFor(aspect);
      this.camera.zoom = zoom;
      this.room = contentRect;
      actions.redraw();
    });
    this.observer.observe(this.element);
    followGestures(canvas, () => this.camera, { moved: actions.redraw, clicked: (point) => this.click(point) });
  }

  private get camera(): Camera {
    return this.scene.camera;
  }

  private get plan(): Plan {
    return this.scene.plan;
  }

  zoom(factor: number): void {
    this.camera.magnify(factor);
  }

  /** Moves the view by a step in this direction. */
  pan({ x, y }: Point): void {
    this.camera.pan(-PAN_STEP * x, -PAN_STEP * y);
  }

  draw(instant: Instant, followed: number | null): void {
    const { camera, painter, plan, room } = this;
    const [flow] = this.source;
    if (room.width === 0) return;
    const { cursor, time, lag } = instant;
    const crowd = this.crowd.at(cursor, lag > 0 ? Math.min(cursor, countUntil(this.log, time - lag)) : cursor);
    const positions = this.scene.usher.positions(crowd, instant, followed);
    // With nobody to follow, a picture that is larger than its room opens at its first place.
    const [first] = plan.boxes.values();
    const chosen =
      positions.spots.find(({ token }) => token.id === followed)?.point ?? (this.sought ? undefined : first);
    const sought = `${followed} ${chosen?.x} ${chosen?.y}`;
    camera.fit(Math.floor(room.width), Math.floor(room.height));
    const reach = Math.min(70, room.height / 2 / camera.cell - 2);
    if (chosen && sought !== this.sought)
      for (const margin of [-reach, reach])
        camera.bringIntoView({ x: chosen.x - plan.extent.left + margin, y: chosen.y - plan.extent.top + margin });
    this.sought = sought;
    const lens = this.lens();
    const origin = lens.toView({ x: 0, y: 0 });
    this.spots = positions.spots;
    placeView(this.holder, painter.canvas, camera);
    painter.frame(camera.width, camera.height, () => {
      painter.backdrop(
        camera.width,
        camera.height,
        `${origin.x} ${origin.y} ${lens.scale} ${this.scene.aspect}`,
        (pen) => {
          pen.transform(lens.scale, 0, 0, lens.scale, origin.x, origin.y);
          drawPlan(pen, plan, this.bottlenecks, lens.scale);
          this.placeCaptions(lens);
        },
      );
      for (const [box, caption] of this.scene.captions) {
        const reading = readingOf(flow, box, cursor, positions);
        const more = [
          reading.waiting > 0 ? `, ${reading.waiting} waiting` : '',
          reading.alsoWaiting > 0 ? `, ${reading.alsoWaiting} also waiting` : '',
          reading.down > 0 ? `, ${reading.down} down` : '',
          ...reading.losses.map((loss) => `, ${loss}`),
        ];
        drawPlace(painter, lens, box, reading, positions);
        setText(caption, `${box.place.name}: ${reading.words}${more.join('')}`);
      }
      drawCounts(painter, lens, flow, plan, cursor);
      drawTokens(painter, lens, positions, followed);
    });
  }

  /** Downloads what is in view as a PNG. Call it straight after `draw`, while the canvas has its frame. */
  save(heading: string, entries: readonly LegendEntry[]): void {
    snapshot(this.painter.canvas, this.camera, heading, entries).toBlob((blob) => blob && download('flow.png', blob));
  }

  destroy(): void {
    this.observer.disconnect();
    this.painter.destroy();
  }

  private sceneFor(aspect: number): Scene {
    const plan = planOf(this.source, aspect);
    const { left, top, right, bottom } = plan.extent;
    const captions = new Map([...plan.boxes].map(([{ name }, box]) => [box, el('li', { 'data-place': name })]));
    this.list.replaceChildren(...captions.values());
    this.sought = '';
    const camera = new Camera(right - left, bottom - top, LARGEST_SCALE, READABLE_SCALE);
    return { aspect, plan, captions, camera, usher: new Usher(this.source[0], plan) };
  }

  private lens(): Lens {
    const { camera, plan } = this;
    return {
      scale: camera.cell,
      toView: ({ x, y }) => camera.toView(x - plan.extent.left + 0.5, y - plan.extent.top + 0.5),
    };
  }

  private placeCaptions({ scale, toView }: Lens): void {
    for (const [{ left, top, width, height }, caption] of this.scene.captions) {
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
    const box = [...this.plan.boxes.values()].find((one) => one.covers(point));
    if (nearest) this.actions.chooseProcess(nearest.token.id);
    else if (box) this.actions.choosePlace(box.place.name);
  }
}
