import { type BeltState, frontOf } from '../../../../../src/flow/belt-replay.js';
import type { ProcessNow, VehicleNow } from '../../../../../src/flow/movements.js';
import { grouped } from '../../../../../src/input/show.js';
import type { Painter, Point } from '../../../board/painter.js';
import { ALERT, CAST_COLOURS, FAINT, HALO, INK, PAPER, PART, tokenArt, UNIT_ART } from '../flow/art.js';
import type { Lens } from '../flow/draw-moment.js';
import { vehicleArt } from './art.js';
import { beltWidth, TEXT } from './draw-floor.js';
import type { Polyline } from './polyline.js';
import type { SiteMap } from './site-map.js';

/** In a row under a place, more than this many are only counted. */
const MOST_IN_ROW = 5;
const MOST_UNITS = 4;
const MOST_PARKED = 3;
/** With more things than this on the move, all are drawn smaller. */
const [CROWDED, CROWDED_TOKEN] = [400, 8];

/** A resource or a store that stands at a place, at one moment. */
export interface Station {
  readonly isStock: boolean;
  readonly held: number;
  readonly capacity: number | undefined;
  readonly down: number;
}

export interface SiteMoment {
  readonly vehicles: readonly (VehicleNow & { readonly look: string; readonly isOffShift: boolean })[];
  readonly processes: readonly ProcessNow[];
  readonly belts: ReadonlyMap<string, BeltState>;
  readonly stations: ReadonlyMap<string, Station>;
}

/** Draws what moves on a site, and remembers where each process was drawn. */
export class MoverPainter {
  readonly drawn = new Map<number, Point>();
  private token: number;

  constructor(
    private readonly painter: Painter,
    private readonly map: SiteMap,
    private readonly lens: Lens,
    private readonly size: { width: number; height: number },
    private readonly colourOf: (id: number) => number,
  ) {
    this.token = beltWidth(size);
  }

  draw({ vehicles, processes, belts, stations }: SiteMoment, followed: number | null): void {
    if (vehicles.length + processes.filter(({ standing }) => standing === null).length > CROWDED)
      this.token = CROWDED_TOKEN;
    for (const [name, belt] of belts) this.drawLoads(belt, this.map.belts.get(name) as Polyline);
    // One that waits for its next journey while it stays on a belt is drawn there alone.
    const afoot = processes.filter(({ id }) => !this.drawn.has(id));
    const groups = new Map([...stations.keys()].map((place): [string, ProcessNow[]] => [place, []]));
    for (const one of afoot) {
      if (one.standing === null) this.drawToken(one.id, this.lens.toView(this.map.poseOf(one.way)));
      else if (!groups.get(one.way.to)?.push(one)) groups.set(one.way.to, [one]);
    }
    for (const [place, group] of groups) this.drawPlace(place, stations.get(place), group);
    this.drawVehicles(vehicles, stations);
    const chosen = followed === null ? undefined : this.drawn.get(followed);
    if (chosen === undefined) return;
    this.painter.icon(HALO, chosen, this.token + 9);
    this.painter.icon(tokenArt(this.colourOf(followed as number)), chosen, this.token);
  }

  private drawToken(id: number, at: Point): void {
    this.drawn.set(id, at);
    this.painter.icon(tokenArt(this.colourOf(id)), at, this.token);
  }

  private drawLoads(belt: BeltState, line: Polyline): void {
    const { painter, lens } = this;
    const { loop, length } = belt.plan;
    const pointAt = (mark: number): Point => lens.toView(line.at(loop && mark < line.marks[0] ? mark + length : mark));
    for (const load of belt.loads) {
      const front = frontOf(belt, load);
      const [head, tail] = [pointAt(front), pointAt(front - load.length)];
      const [dx, dy] = [head.x - tail.x, head.y - tail.y];
      const centre = { x: head.x - dx / 2, y: head.y - dy / 2 };
      const [long, rotation] = [Math.hypot(dx, dy), Math.atan2(dy, dx)];
      if (long > 5) painter.rectangle('#ffffff', centre, long - 1, this.token, { rotation });
      painter.rectangle(CAST_COLOURS[this.colourOf(load.cargo)], centre, Math.max(2, long - 3), this.token - 2, {
        rotation,
      });
      this.drawn.set(load.cargo, centre);
    }
    if (!belt.running) this.count('stopped', lens.toView(line.at((line.marks[0] + length) / 2)), ALERT, 0.5);
  }

  /** A station's units are at the place itself. Below it is its queue, and below that are any others who wait there. */
  private drawPlace(place: string, station: Station | undefined, group: readonly ProcessNow[]): void {
    const { painter, token } = this;
    const { x, y } = this.lens.toView(this.map.points.get(place) as Point);
    const served = group.filter(({ standing }) => standing === 'served');
    for (const { id } of group) this.drawn.set(id, { x, y });
    if (station?.isStock || (station && (station.capacity ?? Infinity) > MOST_UNITS)) {
      const { held, capacity, isStock } = station;
      const amount = Number.isInteger(held) ? grouped(held) : held.toPrecision(3);
      painter.icon(isStock ? PART : held > 0 ? UNIT_ART.busy : UNIT_ART.idle, { x, y }, token + 5);
      this.count(capacity === undefined ? amount : `${amount}/${grouped(capacity)}`, { x: x + token, y }, INK, 0);
    } else if (station) {
      const { held, capacity = 0, down } = station;
      const units = Math.min(MOST_UNITS, Math.max(1, capacity, held));
      for (let nth = 0; nth < units; nth++) {
        const at = { x: x + (nth - (units - 1) / 2) * (token + 5), y };
        const state = nth < held ? 'busy' : nth < held + down ? 'down' : nth < capacity ? 'idle' : 'off shift';
        painter.icon(UNIT_ART[state], at, token + 6);
        if (served[nth]) this.drawToken(served[nth].id, at);
      }
    }
    let row = y + token + 3;
    for (const standing of ['queues', 'waits']) {
      const members = group.filter((one) => one.standing === standing);
      if (members.length === 0) continue;
      const shown = members.slice(0, members.length > MOST_IN_ROW ? MOST_IN_ROW - 2 : MOST_IN_ROW);
      const left = x - ((Math.min(members.length, MOST_IN_ROW) - 1) / 2) * token;
      painter.rectangle(
        PAPER,
        { x: left + ((shown.length - 1) * token) / 2, y: row },
        shown.length * token + 2,
        token + 2,
      );
      for (const [nth, { id }] of shown.entries()) this.drawToken(id, { x: left + nth * token, y: row });
      if (shown.length < members.length)
        this.count(
          `+${grouped(members.length - shown.length)}`,
          { x: left + (shown.length - 0.4) * token, y: row },
          standing === 'queues' ? ALERT : FAINT,
          0,
        );
      row += token + 2;
    }
  }

  /** Vehicles that stand at one place are drawn side by side, and to the left of a station. */
  private drawVehicles(vehicles: SiteMoment['vehicles'], stations: SiteMoment['stations']): void {
    const side = 1.7 * this.token;
    const parked = new Map<string, number>();
    for (const { way, cargo, look, isOffShift } of vehicles) {
      const pose = this.map.poseOf(way);
      let at = this.lens.toView(pose);
      if (way.from === way.to) {
        const nth = parked.get(way.to) ?? 0;
        const station = stations.get(way.to);
        const units = station
          ? station.isStock || (station.capacity ?? Infinity) > MOST_UNITS
            ? 1
            : Math.max(1, station.capacity ?? 1)
          : 0;
        parked.set(way.to, nth + 1);
        at = {
          x: at.x - (units > 0 ? (units * (this.token + 5) + side) / 2 : 0) - 0.4 * side * Math.min(nth, MOST_PARKED),
          y: at.y,
        };
      }
      this.painter.icon(vehicleArt(look), at, side, { rotation: pose.angle, alpha: isOffShift ? 0.35 : 1 });
      if (cargo !== null) this.drawn.set(cargo, at);
    }
  }

  private count(words: string, at: Point, colour: string, align: 0 | 0.5): void {
    const width = 7.6 * words.length + 4;
    const left = Math.min(at.x - align * width, this.size.width - width);
    this.painter.rectangle(PAPER, { x: left + width / 2, y: at.y }, width, TEXT + 3, { alpha: 0.88 });
    this.painter.text(words, { x: left + width / 2, y: at.y }, TEXT, colour, 0.5);
  }
}
