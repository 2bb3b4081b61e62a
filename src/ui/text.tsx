import type { ComponentChildren, JSX } from "preact";
import { printable } from "../base/text/printable.js";

/** Each is also a class in base.css. */
export type Tone = "good" | "bad" | "warn" | "accent" | "muted";

/** A grader's own sentence, in which `backticks` mark code. */
export function Prose({ text }: { text: string }): JSX.Element {
  const pieces = printable(text).split(/`([^`]+)`/);
  return <>{pieces.map((piece, index) => (index % 2 ? <code>{piece}</code> : piece))}</>;
}

export function Badge(props: { tone?: Tone; children: ComponentChildren }): JSX.Element {
  return <span class={`badge ${props.tone ?? "muted"}`}>{props.children}</span>;
}

/** An element's id for one line of one file. */
export function lineAnchor(file: string, line: number): string {
  return `${file.replace(/[^\w.]/g, (other) => `-${other.charCodeAt(0)}-`)}-L${line}`;
}
