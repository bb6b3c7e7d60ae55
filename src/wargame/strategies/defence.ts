import type { Cell, Field, Piece, PieceKind } from '../strategy.js';
import { roleOf } from '../team-a.js';
import { Atlas, type CostMap, inTime, PACE, type Stop, varianceOf } from './journeys.js';
import { steps } from './tactics.js';

/** An enemy that has come no nearer for so long is no longer waited for. */
export const PATIENCE = 60;

// How urgent an enemy is: the chance that, left alone, it would win before we do.

/** The variance of the time that our own attack needs. */
const WIN_VARIANCE = 40;
/** Any attack can fail, so no enemy is less urgent than this. */
const DOUBT = 0.001;
/** A runner that gets past an ambush was probably quick, so this share of the delay in its last cells is ignored. */
const LUCK = 0.45;
const LAST_CELLS = 5;
/** An enemy that is more urgent than this is worth stopping for. */
const WORTH_A_SHOT = 0.018;
/** Even an enemy that nobody waits for may yet be stopped, so its chance to get through counts as this at most. */
const UNCOVERED = 0.7;
/** The variance of an enemy's arrival, for each unit of time that is left. */
const DEADLINE_VARIANCE = 1.2;

// The price of a piece: how much it must lower the chance of losing to be taken from the attack.

const TANK_PRICE = 0.005;
const SOLDIER_PRICE = 0.006;
/** A defender is cheaper to keep than to recruit, so that it does not dither. */
const LOYALTY = 0.87;
/** A piece that trails the attack by this much is of no use to it, and costs only the least share of its price. */
const STRAGGLE = 90;
const LEAST_SHARE = 0.1;
/** The price rises by this share with each unit of time that the piece needs to reach its post. */
const DETOUR = 0.035;
/** A tank is wasted on a soldier, and the slow group can usually be left until later. */
const MISMATCH = 3;
const GROUP_PRICE = 2;
/** What gets past an ambush counts this much more, as it then races a weaker attack. */
const RACE = 0.6;
/**
 * A recruit goes on attacking until it has less than this time to spare, as the enemy may be shot or held up by then.
 * A running tank is too quick for that.
 */
const POSTPONE = -4;

// The choice of a post.

/** Posts lie within so many cells of home, which keeps the search small on any board. */
const REACH = 10;
const RANGE: Readonly<Record<PieceKind, number>> = { tank: 2, soldier: 1 };
/** A defender may be this late and still get most of its shots. */
const LEAD = 5;
/** How long a defender expects to be busy with one enemy. */
const FIGHT_TIME = 2.5;
/** The share of enemies that survive being followed, which needs fast ground and room behind the post. */
const FOLLOW = 0.55;
/** Fitted weights for the chance to survive a cell. Slow ground protects more: it is now and then crossed at once. */
const GRASS_SHOTS = 1.2;
const SLOW_SHOTS = 1;
/** A post counts as worse by this share for each unit of delay on the way there, or in leaving it. */
const BOG = 0.025;
const SLOW_POST_DELAY = 8;
/** The present post counts as better, and one in the last cells, where Team A's group fires back, as worse. */
const STAY = 0.83;
const ZONE = 1.8;
const ZONE_CELLS = 3;

export interface Duty {
  readonly quarry: Piece;
  readonly toPost: CostMap;
  readonly post: Cell;
  /** The expected time until it meets its quarry. */
  readonly meeting: number;
}

/** What is known of an enemy. */
interface Raider {
  readonly piece: Piece;
  way: Stop[];
  /** Its index in `way`. */
  place: number;
  grouped: boolean;
  /** The expected time until it is in our base. */
  due: number;
  /** The fewest steps that it has been from our base, and since when. */
  nearest: number;
  nearestSince: number;
}

/** One of our pieces, as the plan so far leaves it: where it is free for another duty, and after what wait. */
interface Hand extends Cell {
  readonly piece: Piece;
  readonly kind: PieceKind;
  readonly wait: number;
  readonly price: number;
}

interface Ambush {
  readonly hand: Hand;
  readonly post: Stop;
  /** The chance that the enemy gets past. */
  readonly leak: number;
  readonly meeting: number;
  /** The time that the piece would have to spare, even if slow ground did not hold the enemy up. */
  readonly spare: number;
  readonly price: number;
}

/** Decides for `General` which pieces must stop which enemies, and where. */
export class Defence {
  duties = new Map<Piece, Duty>();
  /** The enemies that are worth a shot in passing, the earliest first. */
  wanted: Piece[] = [];
  private leaks: { at: number; leak: number }[] = [];
  private readonly atlas: Readonly<Record<PieceKind, Atlas>>;
  private readonly raiders: readonly Raider[];
  private readonly group: readonly Piece[];

  constructor(private readonly field: Field) {
    this.atlas = { tank: new Atlas(field, 'tank'), soldier: new Atlas(field, 'soldier') };
    this.group = field.enemies.filter((enemy) => roleOf(enemy, field.rules.army) === 'group');
    this.raiders = field.enemies.map((piece) => {
      return { piece, way: [], place: 0, grouped: false, due: 0, nearest: Infinity, nearestSince: field.time };
    });
  }

  /** Takes the enemies in the order in which they are due. `lag` tells how far a piece trails the attack. */
  plan(timeToWin: number, lag: (piece: Piece) => number): void {
    const hands = this.field.friends.map((piece) => this.handOf(piece, lag(piece)));
    const threats = this.raiders.filter((raider) => raider.piece.alive && this.track(raider));
    const duties = new Map<Piece, Duty>();
    this.wanted = [];
    this.leaks = [];
    // An enemy matters only if none before it has won.
    let unbeaten = 1;
    for (const raider of threats.sort((a, b) => a.due - b.due)) {
      const { way, place, grouped } = raider;
      const due = raider.due - (grouped ? 0 : LUCK * way[Math.min(place, LAST_CELLS)].delay);
      const variance = WIN_VARIANCE + varianceOf(way[place].time, way[place].delay);
      const urgency = unbeaten * Math.max(DOUBT, inTime(timeToWin - due, variance));
      if (urgency > WORTH_A_SHOT) this.wanted.push(raider.piece);
      const leak = this.cover(raider, urgency, hands, duties);
      this.leaks.push({ at: this.field.time + due, leak: Math.min(UNCOVERED, leak) });
      unbeaten *= 1 - urgency * leak;
    }
    this.duties = duties;
  }

  /** The chance that an enemy gets into our base within this time. */
  danger(within: number): number {
    let safe = 1;
    for (const { at, leak } of this.leaks) {
      const left = Math.max(0, at - this.field.time);
      safe *= 1 - leak * inTime(within - left, 1 + DEADLINE_VARIANCE * left);
    }
    return 1 - safe;
  }

  private handOf(piece: Piece, lag: number): Hand {
    const { kind, x, y } = piece;
    const use = lag > 0 ? Math.max(LEAST_SHARE, 1 - lag / STRAGGLE) : 1;
    const price = (kind === 'tank' ? TANK_PRICE : SOLDIER_PRICE) * use * (this.duties.has(piece) ? LOYALTY : 1);
    return { piece, kind, x, y, wait: 0, price };
  }

  /** Finds an enemy on its way. False for one that stays by its base, is cut off, or has stopped coming nearer. */
  private track(raider: Raider): boolean {
    const { field } = this;
    const { piece } = raider;
    const { x, y } = piece;
    const distance = steps(piece, field.ownBase);
    if (distance < raider.nearest) {
      raider.nearest = distance;
      raider.nearestSince = field.time;
    }
    const atHome = steps(piece, field.enemyBase) <= (piece.heading === null ? 1 : 0);
    if (atHome || field.time >= raider.nearestSince + PATIENCE) return false;

    const grouped = this.group.includes(piece) && this.group.some((other) => other !== piece && other.alive);
    raider.place = raider.way.findIndex((stop) => stop.x === x && stop.y === y);
    if (raider.place < 0 || grouped !== raider.grouped) {
      raider.grouped = grouped;
      raider.way = this.atlas[piece.kind].wayOf(piece, grouped);
      raider.place = raider.way.length - 1;
    }
    if (raider.place < 0) return false;
    // A long crossing says little about how much of it is left, so only its beginning counts as progress.
    raider.due = raider.way[raider.place].time - Math.min(piece.crossedFor, PACE[piece.kind] - 1);
    return true;
  }

  /** Sets ambushes for as long as each is worth its price, and gives the chance that the enemy gets past them all. */
  private cover(raider: Raider, urgency: number, hands: Hand[], duties: Map<Piece, Duty>): number {
    const quarry = raider.piece;
    const offers = hands
      .filter(({ price, kind }) => price < urgency && (kind === 'tank' || quarry.kind === 'soldier'))
      .map((hand) => this.bestAmbush(raider, hand))
      .filter((offer) => offer !== null);
    let leak = 1;
    for (;;) {
      let best: Ambush | null = null;
      let bestGain = 0;
      for (const offer of offers) {
        const saved = urgency * leak * (1 - offer.leak * (1 + RACE));
        // A piece that defends anyway costs nothing, and comes before any recruit.
        const gain = offer.price === 0 && saved > 0 ? 1 + saved : saved - offer.price;
        if (gain > bestGain) [best, bestGain] = [offer, gain];
      }
      if (best === null) return leak;
      const { hand, post, meeting, spare } = best;
      const { piece, kind } = hand;
      const pressing = spare < POSTPONE || (quarry.kind === 'tank' && !raider.grouped);
      if (hand.wait === 0 && (pressing || this.duties.has(piece))) {
        duties.set(piece, { quarry, post, toPost: this.atlas[kind].to(post), meeting });
      }
      hands[hands.indexOf(hand)] = { piece, kind, x: post.x, y: post.y, wait: meeting + FIGHT_TIME, price: 0 };
      offers.splice(offers.indexOf(best), 1);
      leak *= best.leak;
    }
  }

  /** The best place on an enemy's way for one piece to wait; null if it can reach none. */
  private bestAmbush(raider: Raider, hand: Hand): Ambush | null {
    const { way, place, grouped } = raider;
    const { kind, wait } = hand;
    const atlas = this.atlas[kind];
    const presentPost = this.duties.get(hand.piece)?.post;
    const price = hand.price * (kind === raider.piece.kind ? 1 : MISMATCH) * (grouped ? GROUP_PRICE : 1);
    let best: Ambush | null = null;
    let bestScore = Infinity;
    let last = { leak: 1, survival: 1, journey: Infinity, distance: Infinity };
    for (let nth = 0; nth < Math.min(way.length, REACH, place + RANGE[kind] + 1); nth++) {
      const post = way[nth];
      const journey = atlas.to(post).from(hand);
      if (journey === Infinity) continue;
      const distance = Math.abs(hand.x - post.x) + Math.abs(hand.y - post.y);
      const ownDelay = Math.max(0, journey - PACE[kind] * distance);
      const doorstep = way[Math.min(place, nth + 1)];
      const enemyTime = way[place].time - doorstep.time;
      const enemyDelay = way[place].delay - doorstep.delay;
      const variance = 1 + varianceOf(journey + enemyTime, ownDelay + enemyDelay);
      const present = journey + wait === 0 ? 1 : inTime(enemyTime + LEAD - journey - wait, variance);
      const survival = this.survival(raider, kind, nth);
      // A piece that walks up the enemy's way and is late still meets it, nearer to home.
      const leak =
        journey > last.journey && distance > last.distance
          ? Math.max(Math.min(last.leak, survival), last.leak + present * (survival - last.survival))
          : 1 + present * (survival - 1);
      const bog = 1 + BOG * (ownDelay + (post.slow ? SLOW_POST_DELAY : 0));
      const score = leak * bog * (post === presentPost ? STAY : 1) * (grouped && nth < ZONE_CELLS ? ZONE : 1);
      if (score < bestScore) {
        const meeting = Math.max(enemyTime, journey + wait);
        const spare = enemyTime - enemyDelay - journey;
        best = { hand, post, leak, meeting, spare, price: price * (1 + DETOUR * journey) };
        bestScore = score;
      }
      last = { leak, survival, journey, distance };
    }
    return best;
  }

  /** The chance that an enemy survives a shooter who stands ready at the nth cell of its way. */
  private survival({ piece, way, place }: Raider, kind: PieceKind, nth: number): number {
    const { field } = this;
    const post = way[nth];
    const range = RANGE[kind];
    const shooter = { team: field.team, kind, x: post.x, y: post.y };
    let survival = nth > range && nth <= place && !post.slow ? FOLLOW : 1;
    for (let at = Math.max(0, nth - range); at <= Math.min(place, nth + range); at++) {
      const { x, y, slow, crossing } = way[at];
      const hits = crossing * field.chance(shooter, { team: piece.team, kind: piece.kind, x, y });
      survival /= 1 + hits * (slow ? SLOW_SHOTS : GRASS_SHOTS + hits);
    }
    return survival;
  }
}
