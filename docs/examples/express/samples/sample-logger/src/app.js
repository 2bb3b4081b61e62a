// A sample submission. It is right, but uses a package that the project lacks.
const express = require("express");
const morgan = require("morgan");

function createApp() {
  const notes = new Map();
  let lastId = 0;
  const app = express();
  app.use(morgan("tiny"));
  app.use(express.json());

  app.get("/notes", (request, response) => {
    const { search = "" } = request.query;
    response.json([...notes.values()].filter(({ text }) => text.includes(search)));
  });

  app.post("/notes", (request, response) => {
    const text = request.body?.text;
    if (!text) return response.status(400).json({ error: "A note needs a text." });
    const note = { id: ++lastId, text };
    notes.set(note.id, note);
    response.status(201).json(note);
  });

  app.get("/notes/:id", (request, response) => {
    const note = notes.get(Number(request.params.id));
    if (note) response.json(note);
    else response.sendStatus(404);
  });

  app.delete("/notes/:id", (request, response) => {
    response.sendStatus(notes.delete(Number(request.params.id)) ? 204 : 404);
  });

  return app;
}

module.exports = { createApp };
