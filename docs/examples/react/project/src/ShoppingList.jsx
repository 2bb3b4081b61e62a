import { useState } from "react";
import "./list.css";

export function ShoppingList() {
  const [items, setItems] = useState([]);
  const [draft, setDraft] = useState("");

  function add(event) {
    event.preventDefault();
    if (draft.trim() === "") return;
    setItems([...items, { name: draft.trim(), isBought: false }]);
    setDraft("");
  }

  function toggle(item) {
    setItems(items.map((each) => (each === item ? { ...item, isBought: !item.isBought } : each)));
  }

  return (
    <form onSubmit={add}>
      <input aria-label="Item" value={draft} onChange={(event) => setDraft(event.target.value)} />
      <button>Add</button>
      {items.map((item, index) => (
        <label key={index} className="item">
          <input type="checkbox" checked={item.isBought} onChange={() => toggle(item)} />
          {item.name}
        </label>
      ))}
      <p role="status">{items.filter(({ isBought }) => !isBought).length} left</p>
    </form>
  );
}
