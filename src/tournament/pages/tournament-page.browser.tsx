import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { isolated } from "../../base/text/isolated.js";
import { plural } from "../../base/text/plural.js";
import { useAddress } from "../../ui/address.js";
import { mount } from "../../ui/mount.js";
import { EntrantView } from "./browser/entrant-view.js";
import { GameView } from "./browser/game-view.js";
import { HeadToHead } from "./browser/head-to-head.js";
import { Forfeits } from "./browser/problems.js";
import { useRevisits, useScrollMemory } from "./browser/scroll-memory.js";
import { Standings } from "./browser/standings.js";
import type { TournamentPage } from "./tournament-page.js";
import { verdict } from "./wording.js";

function showStandings(): void {
  document.getElementById("search")!.focus({ preventScroll: true });
  document.getElementById("standings")!.scrollIntoView();
}

function Page({ data: written }: { data: TournamentPage }): JSX.Element {
  const { entrant, game, find, row } = useAddress();
  // tournament.html may have been handed on without the folder of recordings.
  const [isAlone, setAlone] = useState(false);
  const data = useMemo(() => (isAlone ? { ...written, files: {} } : written), [isAlone]);
  const { title, rows, games } = data;
  const place = rows.findIndex(({ name }) => name === entrant);
  const asked = games[Number(game) - 1] ? Number(game) : undefined;
  const number = asked ?? data.featured[0]?.[0];
  const showsEntrant = place >= 0 && asked === undefined;
  const view = [place, asked, row, useRevisits()].join();
  useScrollMemory(view, () => {
    if (asked) document.getElementById("player")!.scrollIntoView({ block: "nearest" });
    else document.querySelector("tr[aria-current=true]")?.scrollIntoView({ block: "center" });
  });
  useEffect(() => {
    const subject = showsEntrant ? isolated(entrant!) : asked && `Game ${asked}`;
    document.title = subject ? `${subject} · ${title}` : title;
  }, [entrant, asked]);

  const absentee = data.absentees.find(({ name }) => name === entrant);
  const schedule = data.roundRobin ? "round robin" : "opponents matched by strength";
  return (
    <>
      <header>
        <div>
          <h1>
            <a href="#">{title}</a>
          </h1>
          <p class="muted">
            {plural(rows.length, "entrant")} · {plural(games.length, "game")} · {schedule}
          </p>
        </div>
        {!showsEntrant && (
          <p class="verdict">
            {verdict(rows)} <button onClick={showStandings}>Find your games</button>
          </p>
        )}
      </header>
      {entrant !== undefined && place < 0 && (
        <p class="notice warn">
          {absentee
            ? `${isolated(absentee.name)} was not entered. ${absentee.reason}`
            : "No entrant has that name."}
        </p>
      )}
      {game !== undefined && !asked && <p class="notice warn">No game has that number.</p>}
      {showsEntrant ? (
        <main>
          <EntrantView key={place} data={data} place={place} />
        </main>
      ) : (
        <main>
          {number !== undefined && (
            <GameView
              data={data}
              source={written}
              number={number}
              place={place < 0 ? undefined : place}
              view={view}
              isAsked={asked !== undefined}
              onMissing={() => setAlone(written.standsAlone)}
            />
          )}
          <Standings data={data} query={find ?? ""} current={row} />
          <HeadToHead data={data} />
          <Forfeits data={data} />
        </main>
      )}
      <footer class="muted">
        A lead of 400 means ten wins for each loss. Finished games set ratings around 1500, and
        forfeits then lower their authors' alone.
      </footer>
    </>
  );
}

mount(Page);
