// Starts the report from the data in its own file.

import { startApp } from "./app.js";
import { inflated } from "./data.js";

function readEmbedded(name) {
  const binary = atob(document.getElementById(`data/${name}`).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return inflated(new Response(bytes).body);
}

startApp(readEmbedded);
