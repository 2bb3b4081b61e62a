const request = require("supertest");
const { createApp } = require("../src/app.js");

let api;
beforeEach(() => {
  api = request(createApp());
});
const add = (text) => api.post("/notes").send({ text });

describe("POST /notes", () => {
  it("gives the new note", async () => {
    const { status, body } = await add("Buy milk");
    expect(status).toBe(201);
    expect(body).toEqual({ id: 1, text: "Buy milk" });
  });

  it("refuses a note with no text", async () => {
    expect((await add("")).status).toBe(400);
  });
});

describe("GET /notes", () => {
  it("is empty at first", async () => {
    expect((await api.get("/notes")).body).toEqual([]);
  });

  it("lists the notes that hold a word", async () => {
    await add("Buy milk");
    await add("Call home");
    expect((await api.get("/notes?search=milk")).body).toEqual([{ id: 1, text: "Buy milk" }]);
  });
});

describe("GET /notes/:id", () => {
  it("gives one note", async () => {
    await add("Buy milk");
    expect((await api.get("/notes/1")).body.text).toBe("Buy milk");
  });

  it("answers 404 for an unknown id", async () => {
    expect((await api.get("/notes/7")).status).toBe(404);
  });
});
