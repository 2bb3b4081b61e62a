/** Stands in for workbook.ts in a student's kit, which so needs none of that file's libraries. */
export function sheetsAsCsv(): Promise<never> {
  return Promise.reject(new Error("a student's kit reads only CSV"));
}
