import { Display } from "./display.js";
import { listenForKeys } from "./keys.js";
import type { Screen, ScreenControl } from "./screen.js";
import { box } from "./view.js";

type Handler = () => void | Promise<void>;

export async function runEventLoop(screen: Screen): Promise<void> {
  const { needs = { width: 80, height: 24 } } = screen;
  const display = new Display();
  const fits = (): boolean =>
    display.size.width >= needs.width && display.size.height >= needs.height;
  let isOpen = true;
  let queue = Promise.resolve();
  let tick: { every: number; timer: NodeJS.Timeout } | undefined;
  let end!: { resolve(): void; reject(error: unknown): void };
  const ended = new Promise<void>((resolve, reject) => (end = { resolve, reject }));

  function close(): void {
    isOpen = false;
    end.resolve();
  }

  function fail(error: unknown): void {
    isOpen = false;
    end.reject(error);
  }

  function redraw(): void {
    if (!isOpen) return;
    const { width, height } = display.size;
    const tooSmall =
      `This game needs ${needs.width} × ${needs.height}, and the window is ${width} × ${height}. ` +
      "Make it larger, or press Ctrl-C to leave.";
    display.show(fits() ? screen.draw({ width, height }) : box(tooSmall, { width, wrap: true }));
  }

  const control: ScreenControl = { close, redraw };

  function enqueue(handler?: Handler): void {
    const step = async (): Promise<void> => {
      if (isOpen) await handler?.();
      redraw();
      if (isOpen) scheduleTick();
    };
    queue = queue.then(step).catch(fail);
  }

  /** A tick that is on its way stays, so that holding a key down does not stall the game. */
  function scheduleTick(): void {
    const every = fits() ? screen.tickEvery?.() : undefined;
    if (every === tick?.every) return;
    clearTimeout(tick?.timer);
    if (every === undefined) return void (tick = undefined);
    const onDue = async (): Promise<void> => {
      // A key that was queued before this tick may have paused the game.
      if (tick !== scheduled) return;
      tick = undefined;
      await screen.onTick?.(control);
    };
    const scheduled = { every, timer: setTimeout(() => enqueue(onDue), every) };
    tick = scheduled;
  }

  function onResize(): void {
    display.forget();
    enqueue();
  }

  const stopListening = listenForKeys((key) => {
    // Not queued, so that it works while a handler is stuck.
    if (key === "ctrl+c") close();
    else if (fits()) enqueue(() => screen.onKey(key, control));
  });
  process.stdout.on("resize", onResize);
  process.stdin.on("end", close);
  enqueue();
  enqueue(() => screen.onOpen?.(control));
  try {
    await ended;
  } finally {
    clearTimeout(tick?.timer);
    process.stdout.off("resize", onResize);
    process.stdin.off("end", close);
    stopListening();
    display.restore();
  }
}
