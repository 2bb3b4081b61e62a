// Part of a sample submission.
import { useState } from "react";

export function NewItem({ onAdd }) {
  const [name, setName] = useState("");

  function add() {
    if (name.trim()) onAdd(name);
    setName("");
  }

  return (
    <p>
      <input aria-label="Item" value={name} onChange={(event) => setName(event.target.value)} />
      <button onClick={add}>Add</button>
    </p>
  );
}
