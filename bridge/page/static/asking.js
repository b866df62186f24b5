const STOPPED = "vassal-bridge has stopped. Start it again, and use the page that it opens.";

/** The server's answer as text. A refusal is thrown, with the server's own words. */
async function ask(address, options) {
  const response = await fetch(address, options).catch(() => Promise.reject(new Error(STOPPED)));
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

function complain(message) {
  const problem = document.getElementById("problem");
  problem.hidden = !message;
  problem.textContent = message;
}
