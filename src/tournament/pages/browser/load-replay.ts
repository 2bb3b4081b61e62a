import type { Replay } from "../../../checks/games/replay.js";
import type { TournamentPage } from "../tournament-page.js";

/** What a recording's file sets when it is run. */
declare const gradeboxRecording: string;

/** A page on `file://` may not fetch, so the file comes as a script. Undefined if it does not come. */
function loadPacked(address: string): Promise<string | undefined> {
  const script = document.createElement("script");
  return new Promise<string | undefined>((resolve) => {
    Object.assign(globalThis, { gradeboxRecording: undefined });
    script.onload = () => resolve(gradeboxRecording);
    script.onerror = () => resolve(undefined);
    script.src = address;
    document.head.append(script);
  }).finally(() => script.remove());
}

/** Undefined when the game's file cannot be had. */
export async function loadReplay(
  { held, files, folder }: TournamentPage,
  game: number,
): Promise<Replay | undefined> {
  const packed = held[game] ?? (await loadPacked(`${folder}${files[game]}.js`));
  if (packed === undefined) return undefined;
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return JSON.parse(await new Response(stream).text()) as Replay;
}
