import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { EntrantView, Highlights, summaryOf } from "../../tournament/pages/browser/entrant-view.js";
import { GameView } from "../../tournament/pages/browser/game-view.js";
import { entrantAddress } from "../../tournament/pages/browser/links.js";
import { useRevisits, useScrollMemory } from "../../tournament/pages/browser/scroll-memory.js";
import { Standings } from "../../tournament/pages/browser/standings.js";
import type { PublicGame } from "../../tournament/pages/public-view.js";
import type { TournamentPage } from "../../tournament/pages/tournament-page.js";
import { useAddress } from "../../ui/address.js";
import { mount } from "../../ui/mount.js";
import type { LadderView } from "./view.js";

const REFRESH_MS = { pending: 3000, settled: 30_000 };

/** The newest view. It stands still while a game is watched, or while the tab is hidden. */
function useLive(first: LadderView, isWatching: boolean): LadderView {
  const [view, setView] = useState(first);
  const isPending = view.own?.isPending ?? view.owners!.some((one) => one.isPending);
  useEffect(() => {
    if (isWatching) return;
    async function refresh(): Promise<void> {
      if (document.hidden) return;
      const headers = { accept: "application/json" };
      const response = await fetch(location.pathname, { headers });
      if (response.ok) setView(await response.json());
    }
    const every = isPending ? REFRESH_MS.pending : REFRESH_MS.settled;
    const timer = setInterval(() => refresh().catch(() => undefined), every);
    return () => clearInterval(timer);
  }, [isPending, isWatching]);
  return view;
}

/** The tournament's components find a game by its place in a list, and pass over the holes. */
function asTournament(view: LadderView): TournamentPage {
  const games: PublicGame[] = [];
  for (const [number, game] of Object.entries(view.games)) games[Number(number) - 1] = game;
  return { ...view, games };
}

function Own({ own, data }: { own: LadderView["own"] & {}; data: TournamentPage }): JSX.Element {
  const row = data.rows[own.place ?? -1];
  return (
    <section class="card" id="own">
      <h2>
        {row ? (
          <>
            You play as <bdi>{row.name}</bdi>
          </>
        ) : (
          "Your player"
        )}
      </h2>
      {row && <p>{summaryOf(row)}</p>}
      <p class={own.isPending ? "notice" : "muted"} role="status">
        {own.status}
      </p>
      {own.fault && <p class="notice bad">{own.fault}</p>}
      {row && (
        <>
          <Highlights data={data} place={own.place!} />
          <p>
            <a href={entrantAddress(row.name)}>Your scouting report, and all your games</a>
          </p>
        </>
      )}
    </section>
  );
}

function Owners({ owners }: { owners: LadderView["owners"] & {} }): JSX.Element {
  return (
    <details class="card" id="owners">
      <summary>Who is who, which only staff see</summary>
      <dl>
        {owners.map(({ alias, name, status, fault }) => (
          <>
            <dt>
              <bdi>{name}</bdi> <span class="muted">{alias}</span>
            </dt>
            <dd>
              {status} {fault}
            </dd>
          </>
        ))}
      </dl>
    </details>
  );
}

function Page({ data: first }: { data: LadderView }): JSX.Element {
  const { entrant, game, find, row } = useAddress();
  const view = useLive(first, game !== undefined);
  const data = useMemo(() => asTournament(view), [view]);
  const { own, owners, rows } = view;
  const place = rows.findIndex(({ name }) => name === entrant);
  const number = view.games[Number(game)] && Number(game);
  const key = [entrant, number, row, useRevisits()].join();
  useScrollMemory(key, () => {
    if (number) document.getElementById("player")!.scrollIntoView({ block: "nearest" });
    else if (row)
      document.querySelector("tr[aria-current=true]")?.scrollIntoView({ block: "center" });
  });

  let body = (
    <>
      {own && <Own own={own} data={data} />}
      {owners && <Owners owners={owners} />}
      {rows.length > 0 ? (
        <Standings data={data} query={find ?? ""} current={row ?? rows[own?.place ?? -1]?.name} />
      ) : (
        <p>No game has been played yet.</p>
      )}
    </>
  );
  if (number) {
    const listed = place < 0 ? undefined : place;
    body = <GameView {...{ data, number }} source={data} place={listed} view={key} isAsked />;
  } else if (place >= 0) body = <EntrantView key={entrant} data={data} place={place} />;
  return (
    <>
      <header>
        <div>
          <h1>
            <a href="#">{view.title}</a>
          </h1>
          <p class="muted">Everybody's latest attempt plays here. The ladder changes no mark.</p>
        </div>
      </header>
      {game !== undefined && !number && (
        <p class="notice warn">That game has left the ladder, along with one of its players.</p>
      )}
      {body}
    </>
  );
}

mount(Page);
