const [saveButton, state, terrain, outlines] = ["save", "state", "terrain", "outlines"].map((id) => document.getElementById(id));
const tabs = [...document.querySelectorAll("[data-tab]")];
const sheet = terrain ?? outlines; // A game has hexes or spaces, never both.
const pen = sheet && new (terrain ? Painter : Outliner)(sheet, showState);
const answered = () => [...document.querySelectorAll(".question.changed select")];
const isChanged = () => answered().length > 0 || pen?.isChanged;
let isSaved = false;

function showState() {
  saveButton.disabled = !isChanged();
  if (isChanged() || state.textContent !== "Saved.") state.textContent = isChanged() ? "Not saved yet." : "";
}

function openTab(name) {
  for (const tab of tabs) {
    tab.setAttribute("aria-pressed", tab.dataset.tab === name);
    document.getElementById(tab.dataset.tab).hidden = tab.dataset.tab !== name;
  }
}

/** A module may have thousands of pieces, so a group gets its lists of meanings only as it opens. */
function fill(group) {
  const { content } = group.parentElement.querySelector("template");
  for (const select of group.open ? group.querySelectorAll("select:not([data-saved])") : []) {
    select.dataset.saved = select.value;
    select.append(...[...content.cloneNode(true).children].filter(({ value }) => value !== select.value));
  }
}

async function save() {
  const names = {};
  for (const select of answered()) {
    const { id } = select.closest("section");
    names[id] = { ...names[id], [select.dataset.name]: select.value };
  }
  await ask("save", { method: "POST", body: JSON.stringify({ names, ...(pen && { [sheet.id]: pen.edits }) }) });
  // One answer may settle others, so the page is made anew, and comes back to the same place.
  const tab = document.querySelector("[data-tab][aria-pressed=true]").dataset.tab;
  sessionStorage.setItem("saved", JSON.stringify({ tab, board: pen?.chooser.selectedIndex }));
  isSaved = true;
  location.reload();
}

for (const tab of tabs) tab.addEventListener("click", () => openTab(tab.dataset.tab));
for (const group of document.querySelectorAll("section > details")) {
  group.addEventListener("toggle", () => fill(group));
  group.addEventListener("change", ({ target }) => {
    target.closest(".question").classList.toggle("changed", target.value !== target.dataset.saved);
    showState();
  });
  fill(group);
}
saveButton.addEventListener("click", () => save().catch(({ message }) => complain(`Nothing was saved. ${message}`)));
addEventListener("beforeunload", (event) => isChanged() && !isSaved && event.preventDefault());

const saved = JSON.parse(sessionStorage.getItem("saved"));
sessionStorage.removeItem("saved");
openTab(saved?.tab ?? tabs[0]?.dataset.tab);
pen?.turnTo(saved?.board ?? 0);
state.textContent = saved ? "Saved." : "";
