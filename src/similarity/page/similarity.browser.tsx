import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { plural } from "../../base/text/plural.js";
import { printable } from "../../base/text/printable.js";
import { go, useAddress } from "../../ui/address.js";
import { CodeFile } from "../../ui/code-view.js";
import { FirstFew } from "../../ui/fold.js";
import { mount } from "../../ui/mount.js";
import { matcher } from "../../ui/search.js";
import { SearchBox } from "../../ui/search-box.js";
import { Badge } from "../../ui/text.js";
import type { Excerpt } from "../passages.js";
import type { ShownPair, SimilarityData } from "./types.js";

const PAIRS_AT_FIRST = 100;

function SimilarityPage({ data }: { data: SimilarityData }): JSX.Element {
  const { search = "", open } = useAddress();
  const isFound = matcher(search);
  const pairs = data.pairs.filter(({ authors }) => isFound(authors.join(" ")));
  // The ranks of the open pairs. The first is open until the reader chooses, and 0 is none.
  const ranks = (open ?? "1").split(".").map(Number).filter(Boolean);
  const toggle = (rank: number): void => {
    const next = ranks.includes(rank) ? ranks.filter((one) => one !== rank) : [...ranks, rank];
    go({ open: next.join(".") || "0" });
  };
  useLayoutEffect(() => {
    if (open) document.getElementById(`pair-${ranks.at(-1)}`)?.scrollIntoView();
  }, []);

  return (
    <>
      <h1>{data.title}</h1>
      <p>
        <strong>{data.headline}</strong> Likeness is not proof of copying, and no mark was changed.
      </p>
      <p class="muted">
        Names, comments, layout, types and the order of functions make no difference. Starter code
        and what most of the class shares are left out. The score grows with the amount of rare code
        in common, and a percentage is the part of a file's uncommon code that is shared.
      </p>
      {data.pairs.length > 0 && (
        <section class="card pairs">
          <p class="toolbar screen-only">
            <SearchBox label="Search students" />
            <span class="muted" role="status">
              {search && `${pairs.length} of ${plural(data.pairs.length, "pair")}`}
            </span>
          </p>
          <FirstFew items={pairs} shown={PAIRS_AT_FIRST}>
            {(pair) => (
              <PairView
                key={pair.rank}
                pair={pair}
                topScore={data.pairs[0]!.score}
                isOpen={ranks.includes(pair.rank)}
                toggle={() => toggle(pair.rank)}
              />
            )}
          </FirstFew>
        </section>
      )}
      {data.omitted > 0 && <p class="muted">Not listed: {plural(data.omitted, "weaker pair")}.</p>}
      {data.lists
        .filter(([, lines]) => lines.length > 0)
        .map(([heading, lines]) => (
          <section class="card">
            <h2>{heading}</h2>
            <FirstFew items={lines} shown={10}>
              {(line) => <p>{printable(line)}</p>}
            </FirstFew>
          </section>
        ))}
    </>
  );
}

function PairView(props: {
  pair: ShownPair;
  topScore: number;
  isOpen: boolean;
  toggle: () => void;
}): JSX.Element {
  const { rank, authors, shares, score, passages } = props.pair;
  return (
    <details id={`pair-${rank}`} open={props.isOpen}>
      <summary
        onClick={(event) => {
          event.preventDefault();
          props.toggle();
        }}
      >
        <span class="number muted">{rank}</span>
        <span>
          <strong>{authors[0]}</strong> and <strong>{authors[1]}</strong>
        </span>
        <span class="shares">
          {shares.map((share) => (
            <Badge>{share}</Badge>
          ))}
        </span>
        <span class="meter">
          <span style={{ width: `${(100 * score) / props.topScore}%` }} />
        </span>
        <span class="number">{score.toFixed(0)}</span>
      </summary>
      {props.isOpen &&
        (passages?.map((passage) => (
          <div class="sides">
            {passage.map((excerpt, side) => (
              <ExcerptView excerpt={excerpt} author={authors[side]!} />
            ))}
          </div>
        )) ?? (
          <p class="muted">
            Code is shown for the first pairs only. Narrow the list with --only to see this one.
          </p>
        ))}
    </details>
  );
}

function ExcerptView({ excerpt, author }: { excerpt: Excerpt; author: string }): JSX.Element {
  const { marked, ...code } = excerpt;
  return (
    <CodeFile {...code} marked={new Map(marked.map((line) => [line, "warn"]))}>
      <span class="author">{author}</span>
    </CodeFile>
  );
}

mount(SimilarityPage);
