export * from "./authoring/index.js";
