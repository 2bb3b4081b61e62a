import type { ComponentChildren, JSX } from "preact";
import { printable, printableLine } from "../../../base/text/printable.js";
import { label } from "../../../intake/people/person.js";
import type { PlaceLink } from "../../../ui/failure-view.js";
import { lineAnchor } from "../../../ui/text.js";
import type { ShownComment } from "../../comments/types.js";
import type { MarkTerms } from "../../marks/explanation.js";
import type { Mark } from "../../types.js";
import { AnnotatedFile } from "./annotated-file.js";
import { CheckList } from "./check-list.js";
import { MarkBreakdown } from "./mark-breakdown.js";
import { headline, whyPartDiffers } from "./mark-lines.js";
import { blamesOf, panelsOf } from "./panels.js";
import type { PartFiles } from "./part-files.js";
import type { ShownCheck, ShownResult } from "./redact.js";
import { partsOf, withoutRepeats } from "./shown-checks.js";
import { CommentList, FailureList } from "./summaries.js";

/** All that is shown of one student, in their feedback or on the class page. */
export interface ShownStudent {
  result: ShownResult;
  /** Text by path. */
  files: Record<string, string>;
  /** Names the files of a whole project that are not among `files`. */
  unshown?: string;
  partFiles: PartFiles;
  mark?: Mark;
  terms?: MarkTerms;
  comments?: ShownComment[];
  /** Shown above the result's own notes. */
  notes: string[];
}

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
  const { files, mark, terms, comments = [] } = student;
  const result = withoutRepeats(student.result);
  const { figure, caption } = headline(result, mark);
  const parts = partsOf(result);
  const failed = parts.flatMap(([, checks]) => checks.filter(({ status }) => status === "failed"));
  const blames = blamesOf(result.checks);

  const partId = (part: string): string => `part-${parts.findIndex(([name]) => name === part)}`;
  const checkId = (check: ShownCheck): string => `check-${result.checks.indexOf(check)}`;
  const jump = (id: string, words: ComponentChildren): JSX.Element => (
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
        <div>
          {failed.length > 0 && (
            <FailureList failed={failed} link={(check, words) => jump(checkId(check), words)} />
          )}
          {comments.length > 0 && <CommentList comments={comments} link={link} />}
          {props.children}
        </div>
      </div>
      {panelsOf(parts, student.partFiles, Object.keys(files)).map((panel) => (
        <div class={panel.parts.length > 0 && panel.paths.length > 0 ? "panel beside" : "panel"}>
          <div>
            {panel.parts.map(([part, checks]) => (
              <CheckList
                part={part}
                checks={checks}
                id={partId(part)}
                checkId={checkId}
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
      {student.unshown && <p class="muted">{printable(student.unshown)}</p>}
    </article>
  );
}
