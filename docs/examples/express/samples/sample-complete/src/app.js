// A sample submission, which is right.
const express = require("express");

exports.createApp = () => {
  let notes = [];
  let nextId = 1;
  const find = (request) => notes.find(({ id }) => String(id) === request.params.id);

  return express()
    .use(express.json())
    .get("/notes", (request, response) => {
      response.json(notes.filter(({ text }) => text.includes(request.query.search ?? "")));
    })
    .post("/notes", (request, response) => {
      if (!request.body?.text) return response.sendStatus(400);
      notes.push({ id: nextId++, text: request.body.text });
      response.status(201).json(notes.at(-1));
    })
    .get("/notes/:id", (request, response) => {
      response.status(find(request) ? 200 : 404).json(find(request));
    })
    .delete("/notes/:id", (request, response) => {
      const note = find(request);
      notes = notes.filter((other) => other !== note);
      response.sendStatus(note ? 204 : 404);
    });
};
