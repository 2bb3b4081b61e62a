/** Stands in for read-excel-file in a student's kit, which has no need of it. */
export default function readWorkbook(): Promise<never> {
  return Promise.reject(new Error("a student's kit reads only CSV"));
}
