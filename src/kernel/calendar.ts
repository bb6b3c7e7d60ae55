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
 * Tasks by time, then priority, then order: a binary heap that can remove any of them. Sifting moves only numbers in typed
 * arrays, which is several times as fast as following objects through a comparator.
 */
export class Calendar {
  size = 0;
  /** By place in the heap. Past `size`, `bookings` keeps the numbers that are free. */
  private times = new Float64Array(8);
  private bookings = new Int32Array(8);
  /** By booking. */
  private places = new Int32Array(8);
  private priorities = new Float64Array(8);
  private orders = new Float64Array(8);
  private readonly tasks: (Task | null)[] = [];

  /** Of the first task; Infinity if there is none. */
  get time(): number {
    return this.size > 0 ? this.times[0] : Infinity;
  }

  /** Whether the first task comes before one of priority 0 and this order, at the same time. */
  precedes(order: number): boolean {
    const first = this.bookings[0];
    return this.priorities[first] < 0 || (this.priorities[first] === 0 && this.orders[first] < order);
  }

  add(task: Task, time: number, priority: number, order: number): Booking {
    if (this.size === this.tasks.length) this.addBooking();
    const booking = this.bookings[this.size];
    this.tasks[booking] = task;
    this.priorities[booking] = priority;
    this.orders[booking] = order;
    this.rise(this.size++, booking, time);
    return booking;
  }

  takeFirst(): Task {
    return this.remove(this.bookings[0]);
  }

  /** The gap sinks to a leaf, and the last task fills it from there, which takes half the comparisons of sinking that. */
  remove(booking: Booking): Task {
    const { times, bookings, places, tasks } = this;
    const task = tasks[booking] as Task;
    const last = --this.size;
    let gap = places[booking];
    tasks[booking] = null;
    if (gap === last) return task;
    for (let child = 2 * gap + 1; child < last; child = 2 * gap + 1) {
      if (child + 1 < last) {
        const tied = times[child + 1] === times[child];
        child += tied ? Number(this.winsTie(bookings[child + 1], bookings[child])) : +(times[child + 1] < times[child]);
      }
      times[gap] = times[child];
      bookings[gap] = bookings[child];
      places[bookings[child]] = gap;
      gap = child;
    }
    this.rise(gap, bookings[last], times[last]);
    bookings[last] = booking;
    return task;
  }

  private rise(from: number, booking: Booking, time: number): void {
    const { times, bookings, places } = this;
    let place = from;
    while (place > 0) {
      const parent = (place - 1) >> 1;
      if (time > times[parent] || (time === times[parent] && !this.winsTie(booking, bookings[parent]))) break;
      times[place] = times[parent];
      bookings[place] = bookings[parent];
      places[bookings[parent]] = place;
      place = parent;
    }
    times[place] = time;
    bookings[place] = booking;
    places[booking] = place;
  }

  private winsTie(booking: Booking, other: Booking): boolean {
    const { priorities, orders } = this;
    return priorities[booking] === priorities[other]
      ? orders[booking] < orders[other]
      : priorities[booking] < priorities[other];
  }

  private addBooking(): void {
    if (this.size === this.times.length) {
      this.times = doubled(this.times, Float64Array);
      this.bookings = doubled(this.bookings, Int32Array);
      this.places = doubled(this.places, Int32Array);
      this.priorities = doubled(this.priorities, Float64Array);
      this.orders = doubled(this.orders, Float64Array);
    }
    this.bookings[this.size] = this.tasks.push(null) - 1;
  }
}
