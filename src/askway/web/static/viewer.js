// A panorama to look around in. Headings are in radians and grow to the right.
import { drawView, readStrip } from "./cube.js";
import { el, fill } from "./dom.js";

const TURN_RAD_S = 2.0,
  MOST_PITCH = 1.3,
  MOVING_PIXELS = 250_000,
  RESTING_PIXELS = 1_500_000,
  LEAST_CARD_PX = 190;
export const wrap = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));
export const isTyping = (event) =>
  event.target.closest?.("input, textarea, dialog") || event.ctrlKey || event.metaKey || event.altKey;

export class Viewer {
  pitch = -0.12;
  #fov = 1.65;
  #cards = 0;
  #pins = [];
  #held = new Set();
  #listening = new AbortController();

  // `onturn` is called whenever the view has changed.
  constructor(heading, onturn) {
    Object.assign(this, { heading, onturn });
    this.canvas = el("canvas");
    this.layer = el("div.pins");
    this.root = el("div.viewer", { tabIndex: 0, autofocus: true, "aria-label": "What you see" }, this.canvas, this.layer);
    this.root.onpointerdown = (event) => event.target.closest("button") || this.root.setPointerCapture(event.pointerId);
    this.root.onpointermove = (event) => {
      if (this.root.hasPointerCapture(event.pointerId))
        this.look(this.heading - event.movementX / this.#focal, this.pitch + event.movementY / this.#focal);
    };
    this.root.onwheel = (event) => {
      event.preventDefault();
      this.#fov = Math.min(Math.max(this.#fov * Math.exp(event.deltaY / 1000), 0.6), 1.9);
      this.look();
    };
    this.listen("keydown", (event) => this.#press(event));
    this.listen("keyup", (event) => this.#held.delete(event.key));
    this.listen("blur", () => this.#held.clear());
    new ResizeObserver(() => this.look()).observe(this.root);
  }

  listen(kind, listener) {
    addEventListener(kind, listener, { signal: this.#listening.signal });
  }

  close() {
    this.#listening.abort();
  }

  async showPicture(blob, isStillWanted) {
    const strip = await readStrip(blob);
    if (!isStillWanted()) return;
    this.strip = strip;
    this.#paint(RESTING_PIXELS);
  }

  // There is no picture, but a ring of so many cards. It is unrolled, so that they lie side by side.
  showCards(count) {
    this.#cards = count;
    this.root.classList.add("wordy");
  }

  // Each pin is an `element` that stays at a `bearing` and an `elevation`.
  setPins(pins) {
    this.#pins = pins;
    fill(
      this.layer,
      pins.map((each) => each.element),
    );
    this.#placePins();
  }

  look(heading = this.heading, pitch = this.pitch) {
    this.heading = wrap(heading);
    this.pitch = Math.min(Math.max(pitch, -MOST_PITCH), MOST_PITCH);
    // It is coarse while it moves, to keep up.
    cancelAnimationFrame(this.coarse);
    clearTimeout(this.fine);
    this.coarse = requestAnimationFrame(() => this.#paint(MOVING_PIXELS));
    this.fine = setTimeout(() => this.#paint(RESTING_PIXELS), 120);
    this.#placePins();
  }

  #paint(pixels) {
    const { clientWidth, clientHeight } = this.root;
    if (!this.strip || !clientWidth || !clientHeight) return;
    const scale = Math.min(Math.sqrt(pixels / clientWidth / clientHeight), 1);
    const image = new ImageData(Math.ceil(clientWidth * scale), Math.ceil(clientHeight * scale));
    drawView(image, this.strip, this.heading, this.pitch, this.#focal * scale);
    Object.assign(this.canvas, { width: image.width, height: image.height }).getContext("2d").putImageData(image, 0, 0);
  }

  #placePins() {
    if (this.#cards) this.root.style.setProperty("--card", `${(this.#focal * 2 * Math.PI) / this.#cards}px`);
    for (const { element, bearing, elevation } of this.#pins) {
      const spot = this.#project(wrap(bearing - this.heading), elevation);
      element.hidden = !spot;
      if (spot) element.style.translate = `${spot[0]}px ${spot[1]}px`;
    }
    this.onturn?.();
  }

  #project(turn, elevation) {
    const focal = this.#focal,
      [sin, cos] = [Math.sin(this.pitch), Math.cos(this.pitch)];
    if (this.#cards) return [focal * turn, this.root.clientHeight * (0.18 - 0.4 * Math.min(elevation, 0.1))];
    const level = Math.cos(elevation),
      up = Math.sin(elevation),
      ahead = level * Math.cos(turn),
      depth = ahead * cos + up * sin;
    return depth >= 0.2 && [(focal * level * Math.sin(turn)) / depth, (focal * (ahead * sin - up * cos)) / depth];
  }

  get #focal() {
    const width = Math.max(this.root.clientWidth, 1);
    if (this.#cards) return (Math.max(width / 3, LEAST_CARD_PX) * this.#cards) / (2 * Math.PI);
    return width / 2 / Math.tan(this.#fov / 2);
  }

  #press(event) {
    const sign = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!sign || isTyping(event)) return;
    event.preventDefault();
    if (this.#held.has(event.key)) return;
    this.#held.add(event.key);
    this.look(this.heading + 0.08 * sign);
    let last = performance.now() + 100;
    const turn = () => {
      if (!this.#held.has(event.key)) return;
      const now = Math.max(performance.now(), last);
      this.look(this.heading + (sign * TURN_RAD_S * (now - last)) / 1000);
      last = now;
      requestAnimationFrame(turn);
    };
    requestAnimationFrame(turn);
  }
}
