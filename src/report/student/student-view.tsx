import type { ComponentChildren, JSX } from "preact";
import type { ShownComment } from "../../gradebook/marking/types.js";
import { label } from "../../intake/people/person.js";
import { printable, printableLine } from "../../text/printable.js";
import { placeOf } from "../comments-text.js";
import { headline, whyPartDiffers } from "../mark-lines.js";
import { partsOf } from "../shown-checks.js";
import { CheckList } from "../ui/check-list.js";
import type { PlaceLink } from "../ui/failure-view.js";
import { MarkBreakdown } from "../ui/mark-breakdown.js";
import { Badge, lineAnchor, Prose } from "../ui/text.js";
import { AnnotatedFile } from "./annotated-file.js";
import { blamesOf, panelsOf } from "./panels.js";
import type { ShownStudent } from "./types.js";

/** One student's mark, and then each part's checks beside the file that they are about. */
export function StudentView(props: {
  /** The assignment's title. */
  title: string;
  student: ShownStudent;
  /** The address of an element in this view, for a page that keeps its state after the #. */
  hrefOf?: (id: string) => string;
  /** Stands beside the mark. */
  children?: ComponentChildren;
}): JSX.Element {
  const { title, student, hrefOf = (id) => `#${id}` } = props;
  const { result, files, mark, terms, comments = [] } = student;
  const { figure, caption } = headline(result, mark);
  const parts = partsOf(result);
  const blames = blamesOf(result.checks);

  const partId = (part: string): string => `part-${parts.findIndex(([name]) => name === part)}`;
  const jump = (id: string, words: string): JSX.Element => (
    <a href={hrefOf(id)} data-jump={id}>
      {words}
    </a>
  );
  const link: PlaceLink = ({ file, line }, words) =>
    Object.hasOwn(files, file) ? jump(lineAnchor(file, line), words) : words;
  const noteOn = (part: string): string | undefined => {
    const marked = mark?.parts.find((one) => one.part === part);
    return marked && whyPartDiffers(marked, terms);
  };

  return (
    <article class="student">
      <header>
        <div>
          <h1>{printableLine(label(result))}</h1>
          <p class="muted">{title}</p>
        </div>
        <div class="total">
          <strong>{figure}</strong> <span class="muted">{caption}</span>
        </div>
      </header>
      {[...student.notes, ...result.notes].map((note) => (
        <p class="notice warn">{printable(note)}</p>
      ))}
      <div class="overview">
        {mark && (
          <section class="card">
            <h2>How the mark adds up</h2>
            <MarkBreakdown
              mark={mark}
              terms={terms}
              link={(part, words) =>
                parts.some(([name]) => name === part) && jump(partId(part), words)
              }
            />
          </section>
        )}
        {props.children}
        {comments.length > 0 && <CommentList comments={comments} link={link} />}
      </div>
      {panelsOf(parts, student.partFiles, Object.keys(files)).map((panel) => (
        <div class={panel.parts.length > 0 && panel.paths.length > 0 ? "panel beside" : "panel"}>
          <div>
            {panel.parts.map(([part, checks]) => (
              <CheckList
                part={part}
                checks={checks}
                id={partId(part)}
                note={noteOn(part)}
                link={link}
              />
            ))}
          </div>
          <div>
            {panel.paths.map((path) => (
              <AnnotatedFile path={path} text={files[path]!} blames={blames} comments={comments} />
            ))}
          </div>
        </div>
      ))}
    </article>
  );
}

/** Every comment, so that none is missed far down the page. */
function CommentList({
  comments,
  link,
}: {
  comments: ShownComment[];
  link: PlaceLink;
}): JSX.Element {
  return (
    <section class="card comments">
      <h2>Comments on the code</h2>
      {comments.map((comment) => {
        const { text, lines, earlier, cost } = comment;
        const place = printableLine(placeOf(comment));
        return (
          <div>
            <small class="muted">
              {lines ? link({ file: lines.file, line: lines.from }, place) : place}
            </small>{" "}
            {cost && <Badge tone="bad">{printableLine(cost)}</Badge>}
            {earlier && (
              <pre>
                <code>{printable(earlier.code.join("\n"))}</code>
              </pre>
            )}
            <p class="account">
              <Prose text={text} />
            </p>
          </div>
        );
      })}
    </section>
  );
}
