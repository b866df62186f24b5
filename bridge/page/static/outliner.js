/** Outlines a painted place by clicks on its corners, and a track by a click in each box. `onChange` hears of each. */
class Outliner extends Sheets {
  constructor(section, onChange) {
    super(section, onChange);
    Object.assign(this, { steps: [], press: null });
    [this.subject, this.hint] = ["#subject", "#hint"].map((what) => section.querySelector(what));
    this.outlines = new Map(this.sheets.map((sheet) => [sheet, JSON.parse(sheet.dataset.outlines)]));
    this.view = new View(section.querySelector(".window"), { onChange: () => this.draw() });
    const { svg } = this.view;
    this.subject.addEventListener("change", () => this.draw());
    section.querySelector("#erase").addEventListener("click", () => this.set([]));
    svg.addEventListener("pointerdown", (event) => (this.press = event));
    svg.addEventListener("click", (event) => this.isPoint(event) && this.set([...this.points, this.view.pointAt(event).map(Math.round)]));
    svg.addEventListener("keydown", (event) => this.view.key(event) && event.preventDefault());
    this.turnTo(0);
  }

  /** By board and name, for the server. */
  get edits() {
    const boards = new Map();
    for (const { sheet, name } of this.steps) {
      const { board } = sheet.dataset;
      boards.set(board, { ...boards.get(board), [name]: this.outlines.get(sheet)[name] });
    }
    return Object.fromEntries(boards);
  }

  get isChanged() {
    return this.steps.length > 0;
  }

  get points() {
    return this.outlines.get(this.sheet)[this.subject.value] ?? [];
  }

  /** A drag moves the board, and ends in a click too. */
  isPoint({ clientX, clientY, detail }) {
    return detail < 2 && Math.hypot(clientX - this.press.clientX, clientY - this.press.clientY) < 5;
  }

  open(width, height) {
    this.view.open([0, -height / 10, width, height]); // The buttons lie over the top, where a track may run.
  }

  set(points) {
    this.steps.push({ sheet: this.sheet, name: this.subject.value, old: this.points });
    this.outlines.get(this.sheet)[this.subject.value] = points;
    this.draw();
    this.onChange();
  }

  undo() {
    const step = this.steps.pop();
    if (step) this.outlines.get(step.sheet)[step.name] = step.old;
    this.draw();
    this.onChange();
  }

  draw() {
    const layer = this.sheet.querySelector(".outlines");
    const options = [...this.subject.options];
    const size = 13 * this.view.scale;
    layer.replaceChildren();
    for (const [name, points] of Object.entries(this.outlines.get(this.sheet)).filter(([, points]) => points.length)) {
      const isTrack = options.find(({ value }) => value === name).dataset.boxes;
      const group = drawn(layer, "g", { class: name === this.subject.value ? "chosen" : "", "font-size": size });
      if (!isTrack) drawn(group, "polygon", { points: points.join(" ") });
      for (const [number, [x, y]] of points.entries()) drawn(group, "text", { x, y }, isTrack ? number : "•");
      const [x, y] = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
      if (!isTrack && points.length > 2) drawn(group, "text", { x, y }, name);
    }
    const { boxes } = this.subject.selectedOptions[0].dataset;
    const count = this.points.length;
    this.hint.textContent = !boxes ? "Click its corners, one after the other." : count < boxes ? `Click the middle of box ${count}.` : `${count} of ${boxes} boxes.`;
    this.undoButton.disabled = !this.isChanged;
  }
}
