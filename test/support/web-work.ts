// Four students' own ways to a shopping list in React, and one page and one component in Vue.
export const STARTER = {
  "README.md": "# Shopping list\n",
  "index.html": `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <title>Shopping list</title>
  </head>
  <body>
    <div id="root"></div>
    <script type="module" src="/src/main.jsx"></script>
  </body>
</html>
`,
  "src/main.jsx": `import { createRoot } from "react-dom/client";
import { App } from "./App";
createRoot(document.getElementById("root")).render(<App title="Shopping list" />);
`,
  "src/App.jsx": "export function App() {\n  return <p>Not written yet</p>;\n}\n",
  "src/app.css": "body {\n  margin: 0 auto;\n  max-width: 40rem;\n  font-family: sans-serif;\n}\n",
};

export const APPS = [
  `import { useState } from "react";
import "./app.css";

function Row({ item, onToggle }) {
  return (
    <li className={item.bought ? "row done" : "row"} title={item.label}>
      <input type="checkbox" checked={item.bought} onChange={() => onToggle(item.id)} />
      <span className="label">
        You need {item.label} from the shop
      </span>
    </li>
  );
}

export function App({ title }) {
  const [items, setItems] = useState([]);
  const [draft, setDraft] = useState("");
  const toggle = (id) =>
    setItems(items.map((item) => (item.id === id ? { ...item, bought: !item.bought } : item)));
  function submit(event) {
    event.preventDefault();
    if (draft.trim().length > 0) setItems([...items, { id: Date.now(), label: draft }]);
    setDraft("");
  }
  return (
    <form className="list" onSubmit={submit}>
      <h1>{title}</h1>
      <input value={draft} placeholder="Milk" onChange={(event) => setDraft(event.target.value)} />
      <ul>
        {items.map((item) => (
          <Row key={item.id} item={item} onToggle={toggle} />
        ))}
      </ul>
    </form>
  );
}
`,
  `import { useReducer, useRef } from "react";
function reduce(state, action) {
  switch (action.type) {
    case "add":
      return state.concat(action.name);
    default:
      return state.filter((_, at) => at !== action.at);
  }
}
export const App = (props) => {
  const [names, send] = useReducer(reduce, []);
  const box = useRef(null);
  return (
    <main>
      <h2>{props.title}</h2>
      <input ref={box} aria-label="Item" />
      <button onClick={() => send({ type: "add", name: box.current.value })}>Add</button>
      {names.map((name, at) => <p key={at} onClick={() => send({ at })}>{name}</p>)}
    </main>
  );
};
`,
  `import React from "react";
export class App extends React.Component {
  state = { counts: {}, text: "" };
  add = () => {
    const { counts, text } = this.state;
    this.setState({ counts: { ...counts, [text]: (counts[text] ?? 0) + 1 }, text: "" });
  };
  render() {
    const rows = Object.entries(this.state.counts);
    return (
      <>
        <input value={this.state.text} onChange={(e) => this.setState({ text: e.target.value })} />
        <button disabled={!this.state.text} onClick={this.add}>Add</button>
        <table><tbody>{rows.map(([k, n]) => <tr key={k}><td>{k}</td><td>{n}</td></tr>)}</tbody></table>
      </>
    );
  }
}
`,
  `import { useEffect, useState } from "react";
export function App({ title }) {
  const [list, setList] = useState(() => JSON.parse(localStorage.list || "[]"));
  useEffect(() => { localStorage.list = JSON.stringify(list); }, [list]);
  const onKey = ({ key, currentTarget }) => {
    if (key !== "Enter") return;
    setList((old) => [currentTarget.value, ...old]);
  };
  return (
    <section>
      <header>{title} ({list.length})</header>
      <input autoFocus onKeyDown={onKey} />
      {list.length === 0 ? <em>Nothing yet</em> : <ol>{list.map((x) => <li key={x}>{x}</li>)}</ol>}
    </section>
  );
}
`,
];

export const STYLES = `.row {
  display: flex;
  gap: 0.75rem;
  align-items: baseline;
  border-bottom: 1px dashed #ccd;
}
.row.done .label {
  text-decoration: line-through;
  opacity: 0.45;
  transition: opacity 120ms ease-in;
}
@media (max-width: 30rem) {
  .list > ul {
    padding: 0 0.5rem;
    list-style: none;
  }
}
`;

export const PAGE = `<!doctype html>
<title>About us</title>
<nav class="links top" id="menu">
  <a href="index.html" class="home">Back to the list</a>
  <img src="cart.png" alt="A cart" width="32" />
</nav>
<section class="story">
  <h1>Who we are</h1>
  <p>We have kept lists
    since <time datetime="1999">1999</time>, and <em>never</em> lost one.</p>
  <label for="mail">Write to us</label>
  <input id="mail" type="email" required />
</section>
<script>
  const field = document.querySelector("#mail");
  field.addEventListener("input", () => (document.title = field.value.split("@")[0]));
</script>
`;

export const COMPONENT = `<script setup lang="ts">
import { computed, ref } from "vue";
const prices = ref<number[]>([]);
const total = computed(() => prices.value.reduce((sum, price) => sum + price * 1.2, 0));
</script>

<template>
  <PriceTag v-for="(price, place) in prices" :key="place" :amount="price" />
  <p v-if="total > 100" class="warning">You owe {{ total.toFixed(2) }}</p>
  <button type="button" @click="prices.splice(0)">Clear</button>
</template>

<style scoped>
.warning {
  color: crimson;
  font-weight: 700;
}
</style>
`;

/** A student's whole project: the starter with these files laid over it. */
export function projectWith(files) {
  const entries = { "src/App": "src/App.jsx" };
  return { isProject: true, files: { ...STARTER, ...files }, entries, problems: {} };
}

export function renaming(text, names) {
  const words = new RegExp(`\\b(${Object.keys(names).join("|")})\\b`, "g");
  return text.replace(words, (word) => names[word]);
}
