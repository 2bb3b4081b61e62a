import type { JSX } from "preact";
import { formatPoints } from "../../../base/text/points.js";
import { Modal, onSubmit } from "../controls.js";
import type { Page } from "../state/page.js";

export function ProgressDialog({ page }: { page: Page }): JSX.Element {
  const { progress, rubric, marker, title } = page.view;
  const { total, done, markers } = progress;
  const sent = page.session.outbox
    .all()
    .map(({ action }) => action)
    .findLast((action) => action.kind === "share-out");
  const sharers = markers.flatMap(({ name, share }) => (share ? name : []));
  const dealt = (sent?.markers ?? sharers).map((name) => name.trim()).join(", ");
  const { typed } = page.session;
  const field = { kind: "shares" } as const;
  const names = typed.in(field)?.text ?? dealt;
  const setNames = (text: string): void =>
    text === dealt ? typed.clear(field) : typed.keep({ ...field, text });
  const figure = (mean: number | null): JSX.Element => (
    <td class="number">{mean === null ? "–" : formatPoints(mean)}</td>
  );
  const deal = (): void => {
    page.act({ kind: "share-out", markers: names.split(/[,;]/).filter((name) => name.trim()) });
    typed.clear(field);
  };
  return (
    <Modal page={page} title={`${title}: ${done} of ${total} marked`} wide>
      <progress value={done} max={total || 1} aria-label="Marked" />
      {markers.length > 0 && (
        <div class="scrolls">
          <table>
            <thead>
              <tr>
                <th>Marker</th>
                <th class="number">Marked</th>
                {rubric.length > 0 && <th class="number">Mean</th>}
                {sharers.length > 0 && <th class="number">Share done</th>}
                {rubric.map((item) => (
                  <th class="number">
                    {item.title} / {item.points}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {markers.map(({ name, done, fraction, share, items, mean }) => (
                <tr>
                  <td>{name === marker ? <b>{name} (you)</b> : name}</td>
                  <td class="number">
                    {done} <span class="muted">({Math.round(100 * fraction)}%)</span>
                  </td>
                  {rubric.length > 0 && figure(mean)}
                  {sharers.length > 0 && (
                    <td class="number">{share ? `${share.done} of ${share.total}` : "–"}</td>
                  )}
                  {items.map((item) => figure(item.mean))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <section>
        <h3>Shares</h3>
        <form class="toolbar" onSubmit={onSubmit(deal)}>
          <input
            class="reason"
            aria-label="Markers"
            placeholder={`Markers' names, with commas: ${marker}, …`}
            value={names}
            onInput={(event) => setNames(event.currentTarget.value)}
          />
          <button>
            {names.trim() || sharers.length === 0 ? "Deal the class out" : "End the shares"}
          </button>
        </form>
        <p class="muted">
          {page.session.opening.site ? (
            "Use their names under staff in the term file"
          ) : (
            <>
              Use the names that they give to <code>--as</code>
            </>
          )}
          . “Next unmarked” then stays within each one's share.
        </p>
      </section>
    </Modal>
  );
}
