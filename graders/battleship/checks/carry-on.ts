import type { Entrant } from "gradebox";

/**
 * Lets the checks of a part take turns with one sandbox, until one of them fails. A new sandbox
 * runs a player's code cold, which costs more than all the games of a check.
 */
export function carryOn<Table extends { close(): void }>(
  open: (student: Entrant, seed: number) => Table,
  isSpent: (table: Table) => boolean = () => false,
): (student: Entrant, seed: number, use: (table: Table) => void) => void {
  const tables = new WeakMap<Entrant, Table>();
  return (student, seed, use) => {
    const table = tables.get(student) ?? open(student, seed);
    tables.delete(student);
    try {
      use(table);
    } catch (error) {
      table.close();
      throw error;
    }
    if (isSpent(table)) table.close();
    else tables.set(student, table);
  };
}
