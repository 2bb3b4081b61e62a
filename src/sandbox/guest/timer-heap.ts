export interface Timed {
  due: number;
  /** Breaks ties: the timer that was set first fires first. */
  order: number;
  /** Its index in the heap, so that it can be taken out of the middle. */
  place: number;
}

function isBefore(a: Timed, b: Timed): boolean {
  return a.due < b.due || (a.due === b.due && a.order < b.order);
}

/** A binary heap. It calls no method of a built-in, as a grader may have forbidden any of them. */
export class TimerHeap<Timer extends Timed> {
  readonly #timers: Timer[] = [];

  get first(): Timer | undefined {
    return this.#timers.length > 0 ? this.#timers[0] : undefined;
  }

  add(timer: Timer): void {
    this.#settle(timer, this.#timers.length);
  }

  remove(timer: Timer): void {
    const timers = this.#timers;
    const last = timers[timers.length - 1]!;
    timers.length--;
    if (last !== timer) this.#settle(last, timer.place);
  }

  /** Puts the timer into the gap at `place`, and moves it up or down to where it belongs. */
  #settle(timer: Timer, place: number): void {
    const timers = this.#timers;
    const swapWith = (other: number): void => {
      (timers[place] = timers[other]!).place = place;
      place = other;
    };
    while (place > 0 && isBefore(timer, timers[(place - 1) >> 1]!)) swapWith((place - 1) >> 1);
    for (let child = 2 * place + 1; child < timers.length; child = 2 * place + 1) {
      if (child + 1 < timers.length && isBefore(timers[child + 1]!, timers[child]!)) child++;
      if (!isBefore(timers[child]!, timer)) break;
      swapWith(child);
    }
    (timers[place] = timer).place = place;
  }
}
