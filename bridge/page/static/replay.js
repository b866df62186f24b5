/** Steps through a game. Each frame holds only what changed, and the way back is worked out as the page opens. */
class Replay {
  constructor(root) {
    const data = JSON.parse(root.querySelector("script.data").textContent);
    this.section = root.querySelector(".replay");
    this.board = new Board(root.querySelector(".window"), data);
    this.transcript = root.querySelector(".transcript");
    this.rows = [...this.transcript.children];
    this.end = this.rows.findLastIndex((row) => !("aside" in row.dataset));
    this.slider = root.querySelector(".controls input");
    this.counter = root.querySelector(".controls output");
    this.indexes = new Map(this.rows.map((row, index) => [row.dataset.step, index]));
    this.combats = [...this.transcript.querySelectorAll(".card")].map((card) => ({
      card,
      first: this.indexes.get(card.dataset.first),
      home: this.indexes.get(card.parentElement.dataset.step),
      last: this.indexes.get(card.dataset.last),
    }));
    this.frames = Replay.withUndoing(data.frames);
    this.at = -1;
    this.listening = new AbortController();
    this.listen(root);
    if (!this.followLink()) this.go(0, { quietly: true });
  }

  static withUndoing(frames) {
    const lying = new Map();
    return frames.map(([piles, drags]) => {
      const undoing = piles.map((pile) => {
        const spot = pile.slice(0, 3);
        const old = lying.get(spot.join()) ?? [...spot, []];
        lying.set(spot.join(), pile);
        return old;
      });
      return { piles, drags, undoing: undoing.reverse() };
    });
  }

  listen(root) {
    const on = (target, type, handle) => target.addEventListener(type, handle, { signal: this.listening.signal });
    on(this.slider, "input", () => this.go(this.slider.valueAsNumber));
    on(window, "hashchange", () => this.followLink());
    on(document, "keydown", (event) => this.key(event) && event.preventDefault());
    on(root, "click", (event) => {
      const [button, row, link] = ["[data-go]", "[data-step]", "a[href^='#']"].map((what) => event.target.closest(what));
      if (button) this.press(button.dataset.go);
      else if (row) this.go(this.indexes.get(row.dataset.step), { scroll: false });
      else if (link?.hash === location.hash) this.followLink();
    });
  }

  close() {
    this.listening.abort();
  }

  followLink() {
    const index = this.indexes.get(location.hash.slice(1));
    if (index === undefined) return false;
    this.go(index);
    this.section.scrollIntoView({ block: "nearest" });
    return true;
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select, [type=text]")) return false;
    if (this.board.view.key(event)) return true;
    const keys = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", n: "combat", p: "earlier" };
    const name = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (name) this.press(name);
    return Boolean(name);
  }

  press(name) {
    const homes = this.combats.map(({ home }) => home).sort((a, b) => a - b);
    const to = {
      first: 0,
      back: this.at - 1,
      forward: this.at + 1,
      last: this.end,
      combat: homes.find((home) => home > this.at) ?? homes[0],
      earlier: homes.findLast((home) => home < this.at),
    }[name];
    if (this.rows[to]) this.go(to);
  }

  go(to, { scroll = true, quietly = false } = {}) {
    const changes = new Map();
    const note = (pile) => changes.set(pile.slice(0, 3).join(), pile);
    this.rows[this.at]?.removeAttribute("aria-current");
    while (this.at < to) this.frames[++this.at].piles.forEach(note);
    while (this.at > to) this.frames[this.at--].undoing.forEach(note);
    this.board.put(changes.values());
    const combat = this.combats.findLast(({ first, last }) => first <= to && to <= last);
    this.board.mark([...this.stepMarks(), ...(combat ? this.cardMarks(combat.card, to === combat.home) : [])]);

    const row = this.rows[to];
    const [, log, , step] = row.dataset.step.split("-");
    const file = this.rows[this.indexes.get(`log-${log}-step-0`)].firstElementChild.textContent;
    row.setAttribute("aria-current", "step");
    this.slider.value = to;
    this.counter.textContent = `${step === "0" ? "Start" : `Step ${step}`} of ${file}`;
    this.slider.setAttribute("aria-valuetext", this.counter.textContent);
    if (scroll) this.transcript.scrollTop = row.offsetTop - Math.max(0, (this.transcript.clientHeight - row.offsetHeight) / 2);
    if (!quietly) history.replaceState(null, "", `#${row.dataset.step}`);
  }

  stepMarks() {
    const { piles, drags } = this.frames[this.at];
    const changed = this.at ? piles.filter((pile) => pile[3].length) : [];
    return [
      ...changed.map((pile) => {
        const point = pile.slice(1, 3);
        return { kind: "changed", sheet: pile[0], start: point, end: point, size: this.board.sizeOf(pile) };
      }),
      ...drags.map(([sheet, start, end]) => ({ kind: "drag", sheet, start, end })),
    ];
  }

  /** The moves that the rules call for show at the roll; after it, those that were made. */
  cardMarks(card, withResult) {
    return JSON.parse(card.dataset.marks)
      .map(([kind, map, start, end, text, outline]) => ({ kind, sheet: this.board.sheetOf(map), start, end, text, outline }))
      .filter(({ kind, sheet }) => sheet !== undefined && (withResult || !["move", "loss"].includes(kind)));
  }
}
