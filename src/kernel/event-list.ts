/** Whatever can be put on the agenda. */
export interface Task {
  fire(): void;
}

/** Names a booking for as long as it is pending. */
export type Booking = number;
export const UNBOOKED: Booking = -1;

function doubled<Numbers extends Float64Array | Int32Array>(
  numbers: Numbers,
  make: new (length: number) => Numbers,
): Numbers {
  const wider = new make(2 * numbers.length);
  wider.set(numbers);
  return wider;
}

/**
 * Tasks by time, then priority, then first booked: a binary heap that can remove any of them. Sifting moves only numbers in
 * typed arrays, which is several times as fast as following objects through a comparator.
 *
 * The first task leaves its place vacant, because it usually books another, which then sinks from there: one sifting for two.
 */
export class EventList {
  /** By place in the heap. From `end` on, `times` is Infinity and `bookings` keeps the numbers that are free. */
  private times = new Float64Array(8).fill(Infinity);
  private bookings = new Int32Array(8);
  /** Each booking's position in the heap. */
  private places = new Int32Array(8);
  private priorities = new Float64Array(8);
  private orders = new Float64Array(8);
  private readonly tasks: (Task | null)[] = [];
  private end = 0;
  private vacant = false;
  private booked = 0;

  get size(): number {
    return this.vacant ? this.end - 1 : this.end;
  }

  /** Whether every task is due after `time`. */
  isClearUntil(time: number): boolean {
    const { times } = this;
    return this.vacant === true ? time < times[1] && time < times[2] : time < times[0];
  }

  /** The time of the first task; Infinity if there is none. */
  firstTime(): number {
    if (this.vacant === true) this.close(0);
    return this.times[0];
  }

  add(task: Task, time: number, priority: number): Booking {
    const place = this.vacant === true ? 0 : this.end++;
    if (place === this.tasks.length) this.addBooking();
    const booking = this.bookings[place];
    this.tasks[booking] = task;
    this.priorities[booking] = priority;
    this.orders[booking] = this.booked++;
    this.vacant = false;
    if (place === 0) this.sink(0, booking, time);
    else this.rise(place, booking, time);
    return booking;
  }

  /** Call it only after `firstTime`. */
  takeFirst(): Task {
    const booking = this.bookings[0];
    const task = this.tasks[booking] as Task;
    this.tasks[booking] = null;
    this.vacant = true;
    return task;
  }

  remove(booking: Booking): void {
    if (this.vacant === true) this.close(0);
    this.tasks[booking] = null;
    this.close(this.places[booking]);
  }

  /** Makes every task that is due by `latest` due at `time`. They keep their priorities and their order of booking. */
  gather(latest: number, time: number): void {
    if (this.firstTime() > latest) return;
    const { times, bookings, places } = this;
    // Those tasks are the top of the heap.
    const top = [0];
    for (const place of top)
      for (const child of [2 * place + 1, 2 * place + 2])
        if (child < this.end && times[child] <= latest) top.push(child);
    for (const booking of top.filter((place) => times[place] !== time).map((place) => bookings[place])) {
      const place = places[booking];
      if (times[place] < time) this.sink(place, booking, time);
      else this.rise(place, booking, time);
    }
  }

  /** Fills a gap with the last task. */
  private close(gap: number): void {
    const { times, bookings } = this;
    const last = --this.end;
    const time = times[last];
    const booking = bookings[last];
    times[last] = Infinity;
    bookings[last] = bookings[gap];
    this.vacant = false;
    if (gap === last) return;
    if (gap === 0 || !this.precedes(booking, time, (gap - 1) >> 1)) this.sink(gap, booking, time);
    else this.rise(gap, booking, time);
  }

  private sink(from: number, booking: Booking, time: number): void {
    const { times, bookings, places, end } = this;
    let place = from;
    for (let child = 2 * place + 1; child < end; child = 2 * place + 1) {
      const left = times[child];
      const right = times[child + 1];
      // Which child is first is a coin toss, so adding a comparison is faster than branching on it.
      child += left === right ? +this.precedes(bookings[child + 1], right, child) : +(right < left);
      const next = times[child];
      if (time < next || (time === next && this.precedes(booking, time, child))) break;
      const moved = bookings[child];
      times[place] = next;
      bookings[place] = moved;
      places[moved] = place;
      place = child;
    }
    times[place] = time;
    bookings[place] = booking;
    places[booking] = place;
  }

  private rise(from: number, booking: Booking, time: number): void {
    const { times, bookings, places } = this;
    let place = from;
    while (place > 0) {
      const parent = (place - 1) >> 1;
      const next = times[parent];
      if (time > next || (time === next && !this.precedes(booking, time, parent))) break;
      const moved = bookings[parent];
      times[place] = next;
      bookings[place] = moved;
      places[moved] = place;
      place = parent;
    }
    times[place] = time;
    bookings[place] = booking;
    places[booking] = place;
  }

  /** Whether a booking comes before the one at a place. */
  private precedes(booking: Booking, time: number, place: number): boolean {
    const { priorities, orders } = this;
    const other = this.bookings[place];
    if (time !== this.times[place]) return time < this.times[place];
    return priorities[booking] === priorities[other]
      ? orders[booking] < orders[other]
      : priorities[booking] < priorities[other];
  }

  private addBooking(): void {
    const booking = this.tasks.push(null) - 1;
    if (booking + 2 >= this.times.length) {
      this.times = doubled(this.times, Float64Array).fill(Infinity, booking);
      this.bookings = doubled(this.bookings, Int32Array);
      this.places = doubled(this.places, Int32Array);
      this.priorities = doubled(this.priorities, Float64Array);
      this.orders = doubled(this.orders, Float64Array);
    }
    this.bookings[booking] = booking;
  }
}
