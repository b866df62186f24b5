const [result, game, picker] = ["result", "game", "file"].map((id) => document.getElementById(id));
const shownLog = () => result.querySelector("[data-log]")?.dataset.log;
let [version, replay, gameIsDue] = [null, null, false];

// Both fragments come from our own templates, which escape whatever a file said.
async function showResult(log = "") {
  const html = await ask(`result?log=${log}`);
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
      replay?.go(replay.rows.length - 1, { quietly: true });
      markResult();
    }
  }
}

/** The board shows the alternative that is chosen above it. */
function markResult() {
  const card = [...result.querySelectorAll(".card")].at(-1);
  if (card && replay && replay.at === replay.rows.length - 1) replay.board.mark(replay.cardMarks(card, true));
}

/** A folder's logs arrive in a rush at the start, so the whole game waits for a quiet moment. */
async function poll() {
  try {
    const now = await ask("version");
    if (document.getElementById("problem").textContent === STOPPED) complain("");
    if (now !== version) {
      await showResult();
      [version, gameIsDue] = [now, true];
      game.setAttribute("aria-busy", "true");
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
  complain(error.message);
}

async function upload(files) {
  complain("");
  for (const file of files) {
    if (/\.vmod$/i.test(file.name)) complain(`${file.name} is a module. Drop a log; you are asked if its module is missing.`);
    else if (file.size > picker.dataset.limit * 2 ** 20) complain(`${file.name} is over ${picker.dataset.limit} MB; put it in the watched folder.`);
    else await ask(`upload?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file }).catch(report);
  }
  scrollTo(0, 0);
}

result.addEventListener("click", ({ target }) => {
  const address = target.closest("[data-post]")?.dataset.post;
  if (address) ask(address, { method: "POST" }).then(() => showResult(shownLog())).catch(report);
});
result.addEventListener("change", ({ target }) => showResult(target.value).then(showGame).catch(report));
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
