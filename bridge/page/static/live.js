const [result, game, picker] = ["result", "game", "file"].map((id) => document.getElementById(id));
const shownLog = () => result.querySelector("[data-log]")?.dataset.log;
let [version, replay, gameIsDue, complainedAt] = [null, null, false, 0];

// Both fragments come from our own templates, which escape whatever a file said.
async function showResult() {
  const html = await ask("result");
  const focused = document.activeElement.id;
  result.innerHTML = html;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  markResult();
}

async function showGame() {
  const log = shownLog();
  game.setAttribute("aria-busy", "true");
  let html = "";
  try {
    html = log ? await ask(`game?log=${log}`) : "";
  } finally {
    if (log === shownLog()) {
      replay?.close();
      game.innerHTML = html;
      game.removeAttribute("aria-busy");
      history.replaceState(null, "", location.pathname);
      replay = html ? new Replay(game) : null;
      replay?.go(replay.end, { quietly: true });
      markResult();
    }
  }
}

/** The board shows the alternative that is chosen above it. */
function markResult() {
  const card = [...result.querySelectorAll(".card")].at(-1);
  if (card && replay && replay.at === replay.end) replay.board.mark(replay.cardMarks(card, true));
}

/** A folder's logs arrive in a rush at the start, so the whole game waits for a quiet moment. */
async function poll() {
  try {
    const now = await ask("version");
    if (document.getElementById("problem").textContent === STOPPED) complain("");
    if (now !== version) {
      const isOtherGame = parseInt(now) !== parseInt(version); // The second number counts choices.
      await showResult();
      version = now;
      if (isOtherGame) {
        if (Date.now() - complainedAt > 3000) complain(""); // Of several dropped files, one may have failed just now.
        gameIsDue = true;
        game.setAttribute("aria-busy", "true");
        if (result.querySelector(".findings")) scrollTo(0, 0);
      }
    } else if (gameIsDue) {
      gameIsDue = false;
      showGame().catch(report);
    }
  } catch (error) {
    report(error);
  }
  setTimeout(poll, 400);
}

function report(error) {
  complainedAt = Date.now();
  complain(error.message);
}

async function upload(files) {
  complain("");
  for (const file of files) {
    if (/\.vmod$/i.test(file.name)) report(new Error(`${file.name} is a module. Drop a log; you are asked if its module is missing.`));
    else if (file.size > picker.dataset.limit * 2 ** 20) report(new Error(`${file.name} is over ${picker.dataset.limit} MB; put it in the watched folder.`));
    else await ask(`upload?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file }).catch(report);
  }
  scrollTo(0, 0);
}

result.addEventListener("click", ({ target }) => {
  const address = target.closest("[data-post]")?.dataset.post;
  if (address) ask(address, { method: "POST" }).then(showResult).catch(report);
});
result.addEventListener("change", ({ target }) => ask(`show?log=${target.value}`, { method: "POST" }).then(showResult).catch(report));
document.getElementById("open").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => upload([...picker.files]).then(() => (picker.value = "")));
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    if (event.dataTransfer.files.length) upload([...event.dataTransfer.files]);
    else complain("That was a link, not a file. Download the log first, then drop it here.");
  });
}
poll();
