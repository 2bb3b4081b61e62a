// A sample submission. It answers 200 for a new note, and uses an id again.
const express = require("express");

exports.createApp = () => {
  let notes = [];
  const app = express();
  app.use(express.json());

  app.get("/notes", (request, response) => {
    response.json(notes.filter(({ text }) => text.includes(request.query.search ?? "")));
  });
  app.post("/notes", (request, response) => {
    if (!request.body?.text) return response.sendStatus(400);
    notes.push({ id: notes.length + 1, text: request.body.text });
    response.json(notes.at(-1));
  });
  app.get("/notes/:id", (request, response) => {
    const note = notes.find(({ id }) => id === Number(request.params.id));
    response.status(note ? 200 : 404).json(note);
  });
  app.delete("/notes/:id", (request, response) => {
    notes = notes.filter(({ id }) => id !== Number(request.params.id));
    response.sendStatus(204);
  });
  return app;
};
