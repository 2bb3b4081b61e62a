// A sample submission. It adds blank items, and counts those that are bought.
import { useState } from "react";

export function ShoppingList() {
  const [names, setNames] = useState([]);
  const [name, setName] = useState("");

  function add() {
    setNames([...names, name]);
    setName("");
  }

  return (
    <div>
      <input aria-label="Item" value={name} onChange={(event) => setName(event.target.value)} />
      <button onClick={add}>Add</button>
      {names.map((each, index) => (
        <label key={index}>
          <input type="checkbox" />
          {each}
        </label>
      ))}
      <p role="status">{names.length} left</p>
    </div>
  );
}
