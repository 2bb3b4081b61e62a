/** Words an ISO 8601 time for a reader. */
export type ShowTime = (time: string) => string;

/** Where no course file gives a zone, a time is shown in the one that it was written in. */
export const timeAsWritten: ShowTime = (time) => {
  const offset = /T.*?(Z|[+-]\d\d(?::?\d\d)?)$/.exec(time)?.[1];
  const zone = offset === undefined ? "" : ` UTC${offset.replace(/Z|[+-]00:?00/, "")}`;
  return time.slice(0, 16).replace("T", " ") + zone;
};
