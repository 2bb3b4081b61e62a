import { Fragment, type ComponentChildren, type JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { printableLine } from "../base/text/printable.js";
import { highlightLines, printableLines } from "./highlight.js";
import { lineAnchor, type Tone } from "./text.js";

/** Counted from 1, and both ends belong to it. */
export interface LineRange {
  from: number;
  to: number;
}

export interface CodeViewProps {
  path: string;
  text: string;
  /** For an excerpt, the number of its first line. */
  firstLine?: number;
  /** The colour of each line that is marked. */
  marked?: ReadonlyMap<number, Tone>;
  /** Gives each marked line the id `lineAnchor(path, line)`. */
  anchors?: boolean;
  selected?: LineRange;
  /** Lets lines be chosen: by a click, a click with Shift, or a drag along the numbers. */
  onSelect?: (range: LineRange) => void;
  /** What stands under a line, such as a `LineNote`. */
  under?: (line: number) => ComponentChildren;
}

/** Highlighted code with line numbers. Each line is a `.line` with a `data-line`. */
export function CodeView(props: CodeViewProps): JSX.Element {
  const { path, text, firstLine = 1, marked, anchors, selected, onSelect, under } = props;
  const lines = useMemo(() => highlightLines(path, text), [path, text]);
  const plain = useMemo(() => printableLines(text), [text]);
  const choosing = useChoosing(selected, onSelect);
  return (
    <div class={onSelect ? "code selectable" : "code"} {...choosing}>
      {lines.map((html, index) => {
        const line = firstLine + index;
        const tone = marked?.get(line);
        const isSelected = selected && selected.from <= line && line <= selected.to;
        const slot = under?.(line);
        return (
          <Fragment key={line}>
            <div
              class={`line${tone ? ` marked ${tone}` : ""}${isSelected ? " selected" : ""}`}
              data-line={line}
              id={anchors && tone ? lineAnchor(path, line) : undefined}
            >
              <code
                style={hangingIndent(plain[index]!)}
                dangerouslySetInnerHTML={{ __html: html }}
              />
            </div>
            {(Array.isArray(slot) ? slot.some(Boolean) : !!slot) && <div class="slot">{slot}</div>}
          </Fragment>
        );
      })}
    </div>
  );
}

/** A line that wraps goes on a little to the right of where it began. */
function hangingIndent(line: string): { "--hang": string } | undefined {
  // A short line never wraps, and an indent would move the tab stops.
  if (line.length < 36 || line.includes("\t")) return undefined;
  return { "--hang": `${Math.min(line.length - line.trimStart().length + 2, 16)}ch` };
}

/** A `CodeView` in a frame, under its path. The children stand beside the path. */
export function CodeFile(props: CodeViewProps & { children?: ComponentChildren }): JSX.Element {
  return (
    <section class="code-file" data-path={props.path}>
      <h3>
        <span>{printableLine(props.path)}</span> {props.children}
      </h3>
      <CodeView {...props} />
    </section>
  );
}

/** A comment or a finding, for the slot under a line. */
export function LineNote(props: {
  tone?: Tone;
  heading?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`line-note ${props.tone ?? "accent"}`}>
      {props.heading && <b>{props.heading}</b>}
      <div class="account">{props.children}</div>
    </div>
  );
}

type MouseHandlers = Record<"onMouseDown" | "onMouseOver" | "onClick", (event: MouseEvent) => void>;

function useChoosing(
  selected: LineRange | undefined,
  onSelect: CodeViewProps["onSelect"],
): MouseHandlers | undefined {
  const start = useRef(0);
  const isDragging = useRef(false);
  if (!onSelect) return undefined;

  const lineAt = ({ target }: MouseEvent): number =>
    Number((target as Element).closest<HTMLElement>(".line")?.dataset.line ?? 0);
  const extendTo = (line: number): void =>
    onSelect({ from: Math.min(start.current, line), to: Math.max(start.current, line) });
  const choose = (event: MouseEvent): void => {
    if (!event.shiftKey || !selected) start.current = lineAt(event);
    else if (start.current !== selected.to) start.current = selected.from;
    extendTo(lineAt(event));
  };
  return {
    onMouseDown(event) {
      // The number is drawn by the line itself. A drag over the code selects text to copy.
      const isOnNumber = (event.target as Element).matches(".line");
      isDragging.current =
        event.button === 0 && lineAt(event) > 0 && (isOnNumber || event.shiftKey);
      if (!isDragging.current) return;
      event.preventDefault();
      choose(event);
    },
    onMouseOver(event) {
      if (event.buttons !== 1) isDragging.current = false;
      if (isDragging.current && lineAt(event)) extendTo(lineAt(event));
    },
    onClick(event) {
      if (!isDragging.current && lineAt(event) && getSelection()?.isCollapsed) choose(event);
      isDragging.current = false;
    },
  };
}
