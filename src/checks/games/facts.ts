import { isRecord } from "../../base/storage/stored.js";

/** What one game showed of one seat's play. Those of many games make a scouting report. */
export interface Facts {
  /** By title, and then by label: how often something happened. A label that is left out counts as 0. */
  counts?: Record<string, Record<string, number>>;
  /** By title: a figure, averaged over the games that give it. */
  measures?: Record<string, number>;
  /** By title: rows of cells, each from 0 to 1, such as 1 where a piece stood. */
  maps?: Record<string, number[][]>;
}

function isTableOf(value: unknown, test: (entry: unknown) => boolean): boolean {
  return value === undefined || (isRecord(value) && Object.values(value).every(test));
}

function isGrid(value: unknown): boolean {
  const isShare = (cell: unknown): boolean => typeof cell === "number" && cell >= 0 && cell <= 1;
  return Array.isArray(value) && value.every((row) => Array.isArray(row) && row.every(isShare));
}

function isFacts(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const { counts, measures, maps, ...others } = value;
  return (
    Object.keys(others).length === 0 &&
    isTableOf(counts, (labels) => isRecord(labels) && isTableOf(labels, Number.isFinite)) &&
    isTableOf(measures, Number.isFinite) &&
    isTableOf(maps, isGrid)
  );
}

export function isFactsOfSeats(value: unknown): value is [Facts, Facts] {
  return Array.isArray(value) && value.length === 2 && value.every(isFacts);
}
