import { clip, counted } from '../../../../../src/input/show.js';
import { download, el, setText, toggle } from '../../../../shared/dom.js';
import { type LegendEntry, legend } from '../../../board/art.js';
import { KEY_STEPS } from '../../../board/board-view.js';
import { Camera } from '../../../board/camera.js';
import { followGestures, placeView } from '../../../board/gestures.js';
import type { Painter, Point } from '../../../board/painter.js';
import { tokenArt, UNIT_ART } from '../flow/art.js';
import type { Lens } from '../flow/draw-moment.js';
import type { FlowActions } from '../flow/flow-view.js';
import { snapshot } from '../flow/snapshot.js';
import type { View } from '../view.js';
import { BELT_ART, HEAT, PATH_ART, vehicleArt } from './art.js';
import { drawFloor } from './draw-floor.js';
import { MoverPainter, type SiteMoment } from './draw-movers.js';
import { drawLabels, type Label, placeLabels } from './labels.js';
import type { SiteScene } from './site-scene.js';

/** The room around the places for their names and queues, in pixels. */
const MARGIN = { x: 46, y: 38 };
const MOST_ZOOM = 40;
const PAN_STEP = 60;

function entriesOf({ kinds, fleets, map, stations, stretches }: SiteScene): LegendEntry[] {
  const entries = kinds.map((name, colour): LegendEntry => [tokenArt(colour), clip(name, 30)]);
  for (const [nth, name] of fleets.entries())
    entries.push([vehicleArt(`${nth} empty`), `${clip(name, 20)}, empty`], [vehicleArt(`${nth} 0`), 'loaded']);
  if (stations.size > 0)
    entries.push([UNIT_ART.busy, 'busy', 'extra'], [UNIT_ART.idle, 'idle', 'extra'], [UNIT_ART.down, 'down', 'extra']);
  if (stretches.length > 0) entries.push([PATH_ART, 'path', 'extra']);
  if (map.belts.size > 0) entries.push([BELT_ART, 'belt', 'extra']);
  return entries;
}

/** What the canvas shows, for those who cannot see it. */
function summaryOf({ vehicles, processes, belts }: SiteMoment): string {
  const driving = vehicles.filter(({ way }) => way.from !== way.to);
  const loaded = driving.filter(({ cargo }) => cargo !== null).length;
  const walking = processes.filter(({ standing }) => standing === null).length;
  const riding = [...belts.values()].reduce((sum, { loads }) => sum + loads.length, 0);
  return `${driving.length - loaded} driving empty, ${loaded} driving loaded, ${walking} walking, ${riding} on belts`;
}

/** A site to scale, with its vehicles, people and belts. */
export function siteView(
  name: string,
  /** What its tab says. */
  title: string,
  scene: SiteScene,
  painter: Painter,
  picture: HTMLImageElement | null,
  actions: FlowActions & { followed(): number | null },
): View {
  const { map, stretches, named } = scene;
  const { left, top, right, bottom } = map.bounds;
  const caption = el('li', { 'data-site': name });
  const holder = el('div', { class: 'flow-holder' }, painter.canvas, el('ul', { class: 'captions' }, caption));
  const element = el('div', { class: 'flow site', 'data-shape': 'wide' }, holder);
  let camera = new Camera(1, 1);
  let lens: Lens | null = null;
  let drawn: ReadonlyMap<number, Point> = new Map();
  let labels: readonly Label[] = [];
  let showsTraffic = false;
  let [scale, room] = [1, { width: 0, height: 0 }];
  painter.canvas.ariaHidden = 'true';

  // The camera's board is the room itself, so at first the site fits, and zooming magnifies it.
  const observer = new ResizeObserver(([{ contentRect }]) => {
    const [width, height] = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
    if (width === 0 || (width === room.width && height === room.height)) return;
    room = { width, height };
    const margin = map.floor ? { x: 14, y: 14 } : MARGIN;
    const fitted = Math.min(
      (room.width - 2 * margin.x) / (right - left),
      (room.height - 2 * margin.y) / (bottom - top),
    );
    scale = fitted > 0 && fitted < Infinity ? fitted : 1;
    camera = Object.assign(new Camera(width, Math.max(1, height), MOST_ZOOM), { zoom: camera.zoom });
    actions.redraw();
  });
  observer.observe(element);
  const inRoom = ({ x, y }: Point): Point => ({
    x: room.width / 2 + (x - (left + right) / 2) * scale + 0.5,
    y: room.height / 2 + (y - (top + bottom) / 2) * scale + 0.5,
  });

  followGestures(painter.canvas, () => camera, {
    moved: actions.redraw,
    clicked(click) {
      const nearest = <Key>(all: Iterable<readonly [Key, Point]>, within: number): Key | undefined =>
        [...all]
          .map(([key, { x, y }]) => ({ key, distance: Math.hypot(x - click.x, y - click.y) }))
          .filter(({ distance }) => distance <= within)
          .sort((a, b) => a.distance - b.distance)[0]?.key;
      const id = nearest(drawn, 11);
      const stations = [...scene.stations].map(
        ([place, { name }]) => [name, (lens as Lens).toView(map.points.get(place) as Point)] as const,
      );
      const station = nearest(stations, 30);
      if (id !== undefined) actions.chooseProcess(id);
      else if (station !== undefined) actions.choosePlace(station);
    },
  });

  const most = stretches.reduce((top, { traffic }) => Math.max(top, traffic), 0);
  const ramp = el('span', { class: 'ramp', style: `background: linear-gradient(to right, ${HEAT})` });
  const heat = el(
    'p',
    { class: 'number-scale', hidden: '' },
    '1',
    ramp,
    `${counted(most, 'journey')} in the whole log`,
  );
  const traffic = toggle('Traffic', 'Shade the paths by their traffic (T)', (on) => {
    showsTraffic = on;
    heat.hidden = !on;
    actions.redraw();
  });
  const entries = entriesOf(scene);

  return {
    name: title,
    id: `site ${name}`,
    element,
    legend: el('div', { class: 'legends on-paper' }, legend(entries), heat),
    tools: most > 0 ? [traffic] : [],
    key(key) {
      if (key === 'z' || key === 'x') camera.magnify(key === 'z' ? 1.5 : 1 / 1.5);
      else if (Object.hasOwn(KEY_STEPS, key)) camera.pan(-PAN_STEP * KEY_STEPS[key].x, -PAN_STEP * KEY_STEPS[key].y);
      else if (key === 't' && most > 0) traffic.click();
      else return false;
      return true;
    },
    draw({ time, cursor }) {
      if (room.width === 0 || element.hidden) return;
      const moment = scene.at(time, cursor);
      const followed = actions.followed();
      camera.fit(room.width, room.height);
      placeView(holder, painter.canvas, camera);
      const corner = inRoom({ x: 0, y: 0 });
      const [origin, zoomed] = [camera.toView(corner.x, corner.y), scale * camera.cell];
      const own: Lens = {
        scale: zoomed,
        toView: ({ x, y }) => ({ x: origin.x + x * zoomed, y: origin.y + y * zoomed }),
      };
      const movers = new MoverPainter(painter, map, own, camera, scene.colourOf);
      painter.frame(camera.width, camera.height, () => {
        painter.backdrop(camera.width, camera.height, `${origin.x} ${origin.y} ${own.scale} ${showsTraffic}`, (pen) => {
          drawFloor(pen, { map, picture, stretches, showsTraffic, named }, own, camera);
          const middles = [...map.belts].map(
            ([name, line]) => [name, line.at(0.6 * (line.marks.at(-1) as number))] as const,
          );
          const spots = [
            ...named.map((name) => [name, map.points.get(name) as Point] as const),
            ...(middles.length > 1 ? middles : []),
          ];
          labels = placeLabels(
            spots.map(([name, at]) => [name, own.toView(at)]),
            camera,
          );
        });
        movers.draw(moment, followed);
        drawLabels(painter, labels);
      });
      [lens, drawn] = [own, movers.drawn];
      setText(caption, summaryOf(moment));
      const sought = drawn.get(followed ?? 0);
      if (sought && (sought.x < 0 || sought.y < 0 || sought.x > camera.width || sought.y > camera.height)) {
        camera.pan(camera.width / 2 - sought.x, camera.height / 2 - sought.y);
        const { x, y } = camera.toView(corner.x, corner.y);
        if (x !== origin.x || y !== origin.y) actions.redraw();
      }
    },
    save: (heading) =>
      snapshot(painter.canvas, camera, heading, entries).toBlob((blob) => blob && download('site.png', blob)),
    destroy() {
      observer.disconnect();
      painter.destroy();
    },
  };
}
