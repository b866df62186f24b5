/** Paints terrain and levels on hexes, by pointer or by keys. `onChange` hears of each stroke and each undo. */
class Painter extends Sheets {
  constructor(section, onChange) {
    super(section, onChange);
    Object.assign(this, { strokes: [], stroke: null, hex: null });
    this.brushes = [...section.querySelectorAll("[data-paints]")];
    [this.cursor, this.pointed] = [".cursor", ".pointed"].map((what) => section.querySelector(what));
    this.view = new View(section.querySelector(".window"), { mayDrag: (event) => this.mayDrag(event) });
    const { svg } = this.view;
    for (const brush of this.brushes) brush.addEventListener("click", () => this.take(brush));
    svg.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary) this.wipe(this.stroke); // A second finger makes it a pinch.
      this.stroke = event.button === 0 && event.isPrimary && this.paints ? [] : null;
      this.view.needsTwo = Boolean(this.paints) && event.pointerType === "touch";
      this.pass(event);
    });
    svg.addEventListener("pointermove", (event) => this.pass(event));
    svg.addEventListener("keydown", (event) => this.key(event) && event.preventDefault());
    for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => this.lift());
    this.take(this.brushes[1] ?? this.brushes[0]);
    this.turnTo(0);
  }

  /** By board and hex, for the server. */
  get edits() {
    const boards = new Map();
    for (const { hex } of this.strokes.flat()) {
      const { board } = hex.parentElement.dataset;
      const { name, terrain, level } = hex.dataset;
      boards.set(board, { ...boards.get(board), [name]: [terrain, level].filter(Boolean) });
    }
    return Object.fromEntries(boards);
  }

  get isChanged() {
    return this.strokes.length > 0;
  }

  mayDrag({ button, pointerType }) {
    return button !== 0 || !this.paints || pointerType === "touch";
  }

  take(brush) {
    [this.paints, this.paint] = [brush.dataset.paints, brush.value];
    for (const other of this.brushes) other.setAttribute("aria-pressed", other === brush);
    this.view.svg.classList.toggle("painting", Boolean(this.paints));
  }

  open(width, height) {
    const margin = width / 20; // Half hexes reach over the edge.
    this.view.open([-margin, -margin, width + margin, height + margin]);
    this.visit(null);
  }

  /** A finger's events stay with the hex that it first touched, so the one under it is looked up. */
  pass({ clientX, clientY }) {
    this.visit(document.elementFromPoint(clientX, clientY)?.closest(".hex"));
  }

  visit(hex) {
    this.hex = hex;
    if (hex && this.stroke && !this.stroke.some((dab) => dab.hex === hex)) {
      this.stroke.push({ hex, what: this.paints, old: hex.dataset[this.paints] });
      this.set(hex, this.paints, this.paint);
    }
    const { name, terrain, level } = hex?.dataset ?? {};
    this.cursor.setAttribute("d", hex?.firstChild.getAttribute("d") ?? "");
    this.pointed.hidden = !hex;
    this.pointed.textContent = `${name}: ${[terrain, level && `hill, ${level}`].filter(Boolean).join(", ")}`;
  }

  set(hex, what, value) {
    hex.dataset[what] = value;
    hex.lastChild.textContent = hex.dataset.level.slice(-1);
  }

  lift() {
    if (this.stroke?.length) this.strokes.push(this.stroke);
    this.stroke = null;
    this.undoButton.disabled = !this.isChanged;
    this.onChange();
  }

  wipe(stroke) {
    for (const { hex, what, old } of stroke ?? []) this.set(hex, what, old);
  }

  undo() {
    this.wipe(this.strokes.pop());
    this.lift();
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (this.view.key(event)) return true;
    const way = View.ARROWS[event.key];
    const isPaint = [" ", "Enter"].includes(event.key) && this.paints;
    if (way) this.walk(way);
    if (isPaint) {
      this.stroke = [];
      this.visit(this.hex);
      this.lift();
    }
    return Boolean(way || isPaint);
  }

  /** To the nearest hex that lies more this way than any other. */
  walk([right, down]) {
    const hexes = [...this.sheet.querySelectorAll(".hex")];
    const centre = (hex) => ["x", "y"].map((axis) => Number(hex.lastChild.getAttribute(axis)));
    const distance = (hex) => {
      const [x, y] = centre(hex).map((at, axis) => at - centre(this.hex)[axis]);
      return x * right + y * down > Math.abs(x * down + y * right) ? Math.hypot(x, y) : Infinity;
    };
    this.visit(this.hex ? hexes.reduce((best, hex) => (distance(hex) < distance(best) ? hex : best), this.hex) : hexes[0]);
    if (!this.view.sees(centre(this.hex))) this.view.lookAt(centre(this.hex), this.view.scale);
  }
}
