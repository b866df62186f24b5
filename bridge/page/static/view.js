"use strict";

/** Pans and zooms a board by mouse, fingers and keys. Boxes are [left, top, right, bottom] in the map's pixels. */
class View {
  /** `mayDrag` says whether a pointer that goes down is there to move the board. */
  constructor(frame, { onChange = () => {}, mayDrag = () => true } = {}) {
    this.svg = frame.querySelector(".board");
    this.onChange = onChange;
    this.whole = this.box = [0, 0, 1, 1];
    this.pointers = new Map();
    this.needsTwo = false; // Fingers, while one paints.
    for (const button of frame.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", () => this.press(button.dataset.zoom));
    }
    this.svg.addEventListener("pointerdown", (event) => mayDrag(event) && this.pointers.set(event.pointerId, event));
    this.svg.addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      this.svg.addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    }
    this.svg.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    this.svg.addEventListener("dblclick", (event) => mayDrag(event) && this.zoom(2, this.pointAt(event)));
    new ResizeObserver(() => this.show(this.box)).observe(frame);
  }

  /** The map's pixels in one of the screen's. */
  scaleOf([left, top, right, bottom]) {
    const { width, height } = this.svg.getBoundingClientRect();
    return Math.max((right - left) / (width || 1), (bottom - top) / (height || 1));
  }

  get centre() {
    return [(this.box[0] + this.box[2]) / 2, (this.box[1] + this.box[3]) / 2];
  }

  open(whole) {
    this.whole = whole;
    this.show(whole);
  }

  show(box) {
    this.box = box;
    this.scale = this.scaleOf(box);
    this.svg.setAttribute("viewBox", [box[0], box[1], box[2] - box[0], box[3] - box[1]].join(" "));
    this.svg.classList.toggle("zoomed", box !== this.whole);
    this.onChange();
  }

  /** Never further out than the whole board, nor past its edges. */
  lookAt(centre, scale) {
    if (scale >= this.scaleOf(this.whole) * 0.99) return this.show(this.whole);
    const { width, height } = this.svg.getBoundingClientRect();
    const [[left, right], [top, bottom]] = [width, height].map((length, axis) => {
      const [low, high, half] = [this.whole[axis], this.whole[axis + 2], (length * scale) / 2];
      const middle = high - low < 2 * half ? (low + high) / 2 : Math.min(Math.max(centre[axis], low + half), high - half);
      return [middle - half, middle + half];
    });
    this.show([left, top, right, bottom]);
  }

  /** Brings points into sight, no closer than `scale`. */
  frame(points, scale, margin) {
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const box = [Math.min(...xs) - margin, Math.min(...ys) - margin, Math.max(...xs) + margin, Math.max(...ys) + margin];
    this.lookAt([(box[0] + box[2]) / 2, (box[1] + box[3]) / 2], Math.max(scale, this.scaleOf(box)));
  }

  sees([x, y]) {
    return this.box === this.whole || (this.box[0] < x && x < this.box[2] && this.box[1] < y && y < this.box[3]);
  }

  zoom(factor, fixed = this.centre) {
    const scale = Math.max(this.scale / factor, 0.15);
    this.lookAt(this.centre.map((at, axis) => fixed[axis] + ((at - fixed[axis]) * scale) / this.scale), scale);
  }

  pan(right, down) {
    this.lookAt([this.centre[0] + right * this.scale, this.centre[1] + down * this.scale], this.scale);
  }

  press(name) {
    if (name === "fit") this.show(this.whole);
    else this.zoom(name === "in" ? 1.5 : 1 / 1.5);
  }

  /** Whether the key was one of ours. */
  key({ key, shiftKey }) {
    const button = { "+": "in", "=": "in", "-": "out", 0: "fit" }[key];
    const way = shiftKey && View.ARROWS[key];
    if (button) this.press(button);
    if (way) this.pan(way[0] * 80, way[1] * 80);
    return Boolean(button || way);
  }

  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [x, y];
  }

  /** A bare wheel scrolls the page until the board has been clicked. */
  wheel(event) {
    if (!event.ctrlKey && document.activeElement !== this.svg) return;
    event.preventDefault();
    this.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, this.pointAt(event));
  }

  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    const gap = (one) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    this.pointers.set(event.pointerId, event);
    if (other) this.zoom(gap(event) / gap(last), this.pointAt(other));
    else if (!this.needsTwo) this.pan(last.clientX - event.clientX, last.clientY - event.clientY);
  }
}
View.ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function drawn(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  parent?.append(element);
  return element;
}
