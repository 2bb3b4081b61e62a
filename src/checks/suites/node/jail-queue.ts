// Decides when a jail may start.

export interface Turn {
  /** Says that the jail is using no core, as while a test waits, so that another may start. */
  setIdle(isIdle: boolean): void;
  end(): void;
}

/** Idle jails still hold memory, so there are at most this many jails for each job. */
const JAILS_A_JOB = 3;

export class JailQueue {
  readonly #running = new Set<{ isAlone: boolean; isIdle: boolean }>();
  readonly #waiting: { isAlone: boolean; start(): void }[] = [];

  constructor(private readonly jobs: number) {}

  /** Turns are given in the order of asking. */
  take(isAlone: boolean): Promise<Turn> {
    return new Promise((resolve) => {
      const entry = { isAlone, isIdle: false };
      const turn: Turn = {
        setIdle: (isIdle) => ((entry.isIdle = isIdle), this.#admit()),
        end: () => (this.#running.delete(entry), this.#admit()),
      };
      this.#waiting.push({ isAlone, start: () => (this.#running.add(entry), resolve(turn)) });
      this.#admit();
    });
  }

  #admit(): void {
    while (this.#waiting[0] && this.#hasRoom(this.#waiting[0].isAlone))
      this.#waiting.shift()!.start();
  }

  #hasRoom(isAlone: boolean): boolean {
    const running = [...this.#running];
    if (isAlone || running.some((each) => each.isAlone)) return running.length === 0;
    const busy = running.filter(({ isIdle }) => !isIdle);
    return busy.length < this.jobs && running.length < JAILS_A_JOB * this.jobs;
  }
}
