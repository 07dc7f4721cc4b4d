// Starts the report from the data in its own file.

import { startApp } from "./app.js";
import { decoded, inflated } from "./data.js";

function readEmbedded(name) {
  const bytes = decoded(document.getElementById(`data/${name}`).textContent);
  return inflated(new Response(bytes).body);
}

startApp(readEmbedded);
