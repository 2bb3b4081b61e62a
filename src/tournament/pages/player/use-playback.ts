import { useEffect, useRef, useState } from "preact/hooks";

/** After a stall or a spell in a hidden tab, the game goes on from where it was. */
const LONGEST_TICK_SECONDS = 0.25;

export interface Playback {
  frame: number;
  isPlaying: boolean;
  toggle(): void;
  /** These two also pause. */
  seek(frame: number): void;
  step(frames: number): void;
}

/** The clock of a replay. `rateAt` gives the frames a second at which each frame passes. */
export function usePlayback(
  lastFrame: number,
  rateAt: (frame: number) => number,
  start: { frame: number; isPlaying: boolean },
): Playback {
  const [frame, setFrame] = useState(start.frame);
  const [isPlaying, setPlaying] = useState(start.isPlaying);
  // The position has the fraction that slow speeds need.
  const clock = useRef({ position: start.frame, isRunning: start.isPlaying, rateAt }).current;
  clock.rateAt = rateAt;
  const run = (isRunning: boolean): void => setPlaying((clock.isRunning = isRunning));
  const seek = (wanted: number): void => {
    run(false);
    setFrame((clock.position = Math.max(0, Math.min(lastFrame, Math.floor(wanted)))));
  };

  useEffect(() => {
    if (!isPlaying) return;
    let before: number | undefined;
    let animation = requestAnimationFrame(function tick(now) {
      animation = requestAnimationFrame(tick);
      let seconds = Math.min(LONGEST_TICK_SECONDS, (now - (before ?? now)) / 1000);
      before = now;
      if (!clock.isRunning) return;
      // Frame by frame, so that a fast stretch does not run on over the slow one behind it.
      while (seconds > 0 && clock.position < lastFrame) {
        const shown = Math.floor(clock.position);
        const rate = clock.rateAt(shown);
        const needed = (shown + 1 - clock.position) / rate;
        clock.position = Math.min(shown + 1, clock.position + seconds * rate);
        seconds -= needed;
      }
      if (clock.position >= lastFrame) seek(lastFrame);
      else setFrame(Math.floor(clock.position));
    });
    return () => cancelAnimationFrame(animation);
  }, [isPlaying]);

  return {
    frame,
    isPlaying,
    seek,
    step: (frames) => seek(clock.position + frames),
    toggle() {
      if (clock.position >= lastFrame) seek(0);
      run(!clock.isRunning);
    },
  };
}
