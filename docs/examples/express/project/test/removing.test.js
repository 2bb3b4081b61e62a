const request = require("supertest");
const { createApp } = require("../src/app.js");

it("removes a note", async () => {
  const api = request(createApp());
  await api.post("/notes").send({ text: "Buy milk" });
  expect((await api.delete("/notes/1")).status).toBe(204);
  expect((await api.get("/notes")).body).toEqual([]);
});

it("never gives a removed note's id to another", async () => {
  const api = request(createApp());
  await api.post("/notes").send({ text: "Buy milk" });
  await api.delete("/notes/1");
  expect((await api.post("/notes").send({ text: "Call home" })).body.id).toBe(2);
});
