/** The piles on each map, and the marks over them. A pile is [sheet, x, y, pieces, place, cards, layer, rank]. */
class Board {
  constructor(frame, { sheets, looks }) {
    Object.assign(this, { sheets, looks, marks: [], shown: new Map() });
    this.layers = [...frame.querySelectorAll(".sheet")];
    this.overlay = frame.querySelector(".marks");
    this.chooser = frame.querySelector(".maps");
    this.pointed = frame.querySelector(".pointed");
    const sizes = looks.map(([, width]) => width).filter(Boolean).sort((a, b) => a - b);
    this.piece = sizes[sizes.length >> 1] ?? 50;
    this.view = new View(frame, { onChange: () => this.drawMarks() });
    this.chooser.addEventListener("change", () => this.turnTo(this.chooser.selectedIndex));
    for (const type of ["pointermove", "pointerdown"]) {
      this.view.svg.addEventListener(type, (event) => this.point(event.target.closest(".pile")));
    }
    this.view.svg.addEventListener("mouseleave", () => this.point(null));
    if (sheets.length) this.turnTo(0);
  }

  turnTo(sheet) {
    if (sheet === this.sheet) return;
    this.sheet = this.chooser.selectedIndex = sheet;
    this.layers.forEach((layer, index) => layer.toggleAttribute("hidden", index !== sheet));
    this.view.open(this.sheets[sheet].box);
  }

  point(pile) {
    this.pointed.hidden = !pile;
    this.pointed.textContent = pile?.dataset.says ?? "";
  }

  sizeOf([, , , pieces]) {
    return [1, 2].map((axis) => Math.max(0, ...pieces.map(([look]) => this.looks[look][axis])));
  }

  put(piles) {
    for (const pile of piles) {
      const key = pile.slice(0, 3).join();
      this.shown.get(key)?.element.remove();
      if (pile[3].length) this.shown.set(key, { pile, element: this.drawPile(pile) });
      else this.shown.delete(key);
    }
    const topFirst = [...this.shown.values()].sort((a, b) => b.pile[6] - a.pile[6] || b.pile[7] - a.pile[7]);
    const above = [];
    for (const { pile: [sheet], element } of topFirst) {
      if (!element.isConnected) this.layers[sheet].lastElementChild.insertBefore(element, above[sheet] ?? null);
      above[sheet] = element;
    }
    this.point(null);
    // Where a map's boards were changed, its earlier sheet is left empty.
    if (above.length && !above[this.sheet]) this.turnTo(this.sheetOf(this.sheets[this.sheet].name));
  }

  /** The sheet that shows a map now; undefined for a map that is not in the page. */
  sheetOf(map) {
    const fitting = this.sheets.flatMap(({ name }, index) => (name === map ? [index] : []));
    return fitting.find((index) => this.layers[index].querySelector(".pile")) ?? fitting[0];
  }

  drawPile(pile) {
    const [, x, y, pieces, place, cards] = pile;
    const names = pieces.map(([look]) => this.looks[look][0]).reverse();
    const says = `${place}: ${cards ? `${cards} in the deck; on top, ` : ""}${names.join(", ")}`;
    const group = drawn(null, "g", { class: "pile", transform: `translate(${x} ${y})`, "data-says": says });
    for (const [look, lift] of pieces) drawn(group, "use", { href: `#look-${look}`, x: lift * 8, y: lift * -10 });
    const [width, height] = this.sizeOf(pile);
    if (cards > 1) drawn(group, "text", { class: "count", x: width * 0.3, y: height * 0.36, "font-size": width / 5 }, cards);
    return group;
  }

  /** Marks are {kind, sheet, start, end, text, size, outline}. The view follows a combat closely, and a move only out of sight. */
  mark(marks) {
    this.marks = marks;
    const aims = marks.filter(({ kind }) => ["target", "sight", "refused"].includes(kind));
    const drags = marks.filter(({ kind }) => kind === "drag");
    const followed = [aims, drags, marks].find((some) => some.length) ?? [];
    if (followed.length && !followed.some(({ sheet }) => sheet === this.sheet)) this.turnTo(followed[0].sheet);
    const ends = (some) => some.filter(({ sheet }) => sheet === this.sheet).flatMap(({ start, end, outline = [] }) => [start, end, ...outline]);
    const aim = JSON.stringify(aims);
    if (aims.length && aim !== this.aim) this.view.frame(ends(aims), Math.max(this.piece / 60, this.view.scaleOf(this.view.whole) / 3.2), this.piece * 2);
    const points = ends([...followed, ...drags]);
    const isLost = aims.length ? ends(drags) : points;
    if (!isLost.every((point) => this.view.sees(point))) this.view.frame(points, this.view.scale, this.piece * 2);
    this.aim = aim;
    this.drawMarks();
  }

  drawMarks() {
    const px = this.view.scale;
    const ring = Math.max(this.piece * 0.85, 14 * px);
    const marks = this.marks.filter(({ sheet }) => sheet === this.sheet);
    this.overlay.style.setProperty("--px", `${px}px`);
    this.overlay.replaceChildren();
    for (const mark of marks) {
      const d = this.shapeOf(mark, ring, px);
      if (mark.kind !== "changed") drawn(this.overlay, "path", { class: "halo", d });
      drawn(this.overlay, "path", { class: mark.kind, d });
    }
    marks.filter(({ text }) => text).forEach(({ start, end, text }, count, worded) => {
      const before = worded.slice(0, count).filter((other) => Math.abs(other.end[1] - end[1]) < 16 * px).length;
      const length = Math.hypot(end[0] - start[0], end[1] - start[1]);
      // A long arrow leaves the view, so its words stay near its start. Others have theirs on the spot.
      const reach = ring + (1 + count / 2) * Math.min(110, this.view.svg.clientWidth / 7) * px;
      const along = start.map((at, axis) => at + ((end[axis] - at) * reach) / length);
      const [x, y] = length > reach * 1.3 ? along : [end[0], end[1] + this.piece / 4 + 16 * px * before];
      drawn(this.overlay, "text", { x, y }, text);
    });
  }

  shapeOf({ kind, start, end, size, outline }, ring, px) {
    const [x, y] = end;
    if (outline?.length) return `M${outline.join(" ")}z`;
    if (kind === "target") return `M${x - ring} ${y}a${ring} ${ring} 0 1 0 ${2 * ring} 0a${ring} ${ring} 0 1 0 ${-2 * ring} 0`;
    if (kind === "loss") return `M${x - ring / 2} ${y - ring / 2}l${ring} ${ring}m0 ${-ring}l${-ring} ${ring}`;
    if (kind === "changed") {
      const [width, height] = size.map((side) => side + 6 * px);
      return `M${x - width / 2} ${y - height / 2}h${width}v${height}h${-width}z`;
    }
    // Lines stop short of the pieces at their ends.
    const length = Math.hypot(x - start[0], y - start[1]) || 1;
    const [before, after] = { drag: [0, this.piece / 2], move: [ring, 0] }[kind] ?? [this.piece / 2, ring + 9 * px];
    const at = (gap) => start.map((from, axis) => from + ((end[axis] - from) * gap) / length);
    return `M${at(Math.min(before, length / 3))}L${at(length - Math.min(after, length / 2))}`;
  }
}
