import type { JSX } from "preact";
import { printable } from "../../../base/text/printable.js";
import { CodeFile, LineNote } from "../../../ui/code-view.js";
import { printableLines } from "../../../ui/highlight.js";
import { Prose, type Tone } from "../../../ui/text.js";
import type { ShownComment } from "../../comments/types.js";
import type { Blame } from "./panels.js";

/** A file in which every marked line says why it is marked. */
export function AnnotatedFile(props: {
  path: string;
  text: string;
  blames: Blame[];
  comments: ShownComment[];
}): JSX.Element {
  const { path, text } = props;
  const lastLine = printableLines(text).length;
  const marked = new Map<number, Tone>();
  const notes = new Map<number, JSX.Element[]>();
  // An error at the end of a file may lie on an empty line, which is not shown.
  const addNote = (line: number, note: JSX.Element): void => {
    const shown = Math.min(line, lastLine);
    notes.set(shown, [...(notes.get(shown) ?? []), note]);
  };

  const said = new Set<string>();
  for (const { file, line, check, text, isWarning } of props.blames) {
    if (file !== path || said.has(`${line} ${text}`)) continue;
    said.add(`${line} ${text}`);
    const tone = isWarning ? "warn" : "bad";
    if (marked.get(line) !== "bad") marked.set(Math.min(line, lastLine), tone);
    addNote(
      line,
      <LineNote tone={tone} heading={<Prose text={check} />}>
        {printable(text.split("\n")[0]!)}
      </LineNote>,
    );
  }
  for (const comment of props.comments) {
    if (comment.lines?.file !== path) continue;
    const { from, to } = comment.lines;
    for (let line = from; line <= Math.min(to, lastLine); line++)
      if (!marked.has(line)) marked.set(line, "accent");
    addNote(to, <CommentNote comment={comment} />);
  }
  return <CodeFile path={path} text={text} marked={marked} anchors under={(at) => notes.get(at)} />;
}

function CommentNote({ comment: { text, lines, cost } }: { comment: ShownComment }): JSX.Element {
  const { from, to } = lines!;
  const place = from === to ? "" : `, on lines ${from} to ${to}`;
  const heading = `From your marker${place}${cost ? ` (${cost})` : ""}`;
  return (
    <LineNote heading={printable(heading)}>
      <Prose text={text} />
    </LineNote>
  );
}
