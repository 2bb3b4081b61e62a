import type { JSX } from "preact";

// Drawn, because many projector machines lack a font with these signs.
const ICONS = {
  play: "M7 4v16l13-8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  screen: "M3 3h7v2H5v5H3zM21 3v7h-2V5h-5V3zM3 21v-7h2v5h5v2zM21 21h-7v-2h5v-5h2z",
  previous: "M6 5h2.5v14H6zM19 5v14L9 12z",
  next: "M18 5h-2.5v14H18zM5 5v14l10-7z",
  closer: "M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z",
  farther: "M5 11h14v2H5z",
};

export function IconButton(props: {
  icon: keyof typeof ICONS;
  label: string;
  onClick: (() => void) | undefined;
  class?: string;
  /** Shows the label too. */
  isWorded?: boolean;
}): JSX.Element {
  const { icon, label, onClick } = props;
  return (
    <button
      class={props.class}
      aria-label={label}
      title={label}
      aria-disabled={!onClick}
      onClick={onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
      {props.isWorded && label}
    </button>
  );
}
