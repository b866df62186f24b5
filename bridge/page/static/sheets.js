/** A section that edits one of several boards at a time. Its heirs have `open`, `undo` and `isChanged`. */
class Sheets {
  constructor(section, onChange) {
    this.onChange = onChange;
    this.sheets = [...section.querySelectorAll(".sheet")];
    [this.chooser, this.undoButton] = [".maps", "#undo"].map((what) => section.querySelector(what));
    this.chooser.addEventListener("change", () => this.turnTo(this.chooser.selectedIndex));
    this.undoButton.addEventListener("click", () => this.undo());
    document.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => key === "z" && (ctrlKey || metaKey) && !section.hidden && this.undo());
  }

  turnTo(index) {
    this.sheet = this.sheets[index];
    this.chooser.selectedIndex = index;
    for (const sheet of this.sheets) sheet.toggleAttribute("hidden", sheet !== this.sheet);
    this.open(...JSON.parse(this.sheet.dataset.size));
  }
}
