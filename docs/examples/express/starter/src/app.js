const express = require("express");

function createApp() {
  const app = express();
  app.use(express.json());

  // Add your routes here.

  return app;
}

module.exports = { createApp };
