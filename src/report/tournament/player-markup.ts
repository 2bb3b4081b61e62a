import { markup, type Html } from "../../text/html.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

// Drawn, because many projector machines lack a font with these signs.
const ICONS = {
  play: "M7 4v16l13-8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  screen: "M3 3h7v2H5v5H3zM21 3v7h-2V5h-5V3zM3 21v-7h2v5h5v2zM21 21h-7v-2h5v-5h2z",
};

function icon(name: keyof typeof ICONS): Html {
  return markup`<svg class="icon-${name}" viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
}

/** The frame that the browser's player fills. `beside` goes under the chart. */
export function playerMarkup(beside?: Html): Html {
  const speeds = SPEEDS.map(
    (speed) => markup`<option value="${speed}"${speed === 1 && " selected"}>${speed}×</option>`,
  );
  return markup`<section id="player" class="player" aria-label="Replay">
<div class="stage">
<h2 class="versus"></h2>
<div class="screen"><canvas role="img" aria-label="The game"></canvas></div>
<p class="caption"></p>
<div class="controls">
<button class="toggle" aria-label="Play">${icon("play")}${icon("pause")}</button>
<input class="scrub" type="range" min="0" value="0" aria-label="Position">
<select class="speed" aria-label="Speed" autocomplete="off">${speeds}</select>
<button class="enlarge" aria-label="Full screen">${icon("screen")}</button>
</div>
</div>
<div class="beside">
<figure class="chart"></figure>
${beside}
<p class="keys"><kbd>Space</kbd> play <kbd>←</kbd><kbd>→</kbd> step <kbd>−</kbd><kbd>+</kbd> speed <kbd>F</kbd> full screen</p>
</div>
<noscript>The replay needs JavaScript.</noscript>
</section>`;
}
