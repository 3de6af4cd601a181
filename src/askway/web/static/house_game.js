import { button, el, fill, popup } from "./dom.js";
import { Game } from "./game.js";
import { Guidebook } from "./guidebook.js";
import { wrap } from "./viewer.js";

const AHEAD_RAD = 0.8,
  BELOW_EYES_M = 0.55,
  DIAL_PX = 38;

export class HouseGame extends Game {
  ways = [];

  constructor(state, act) {
    super(state, act);
    const isGuide = this.game.role === "guide";
    this.box.placeholder = isGuide ? "Tell them the way…" : "Say where you are, and ask the way…";
    this.lock = el("p.lock", {}, "Your guide is answering. You can look around, but not move.");
    this.spokes = el("div");
    this.guess = button("Guess: this is the goal room", () => this.#guess(), "go");
    const dial = el("div.dial", { title: "The ways from here. Up is the way that you look." }, this.spokes);
    if (this.game.words) this.viewer.showCards(this.game.words.length);
    const keys = "Drag or ← → to look · click a marker or ↑ to walk";
    const advice = this.game.words ? `No photos here: each card says what lies that way. ${keys}` : keys;
    this.viewer.root.append(this.lock, dial, el("p.keys", {}, advice));
    this.book = isGuide && new Guidebook((place, by) => this.#go(String(place), by));
    const side = el("aside", {}, this.chat, !isGuide && this.guess);
    this.root = el(`main.game.${this.game.role}`, {}, this.bar, this.viewer.root, side, this.book?.root);
  }

  update(game) {
    super.update(game);
    const isOwnTurn = game.turn === game.role,
      isGuide = game.role === "guide";
    const other = game.partner ?? (isGuide ? "Navigator (a program)" : "Guide (a program)");
    const turns = game.chat
      .flatMap(([question, answer]) => [
        [question, !isGuide],
        [answer, isGuide],
      ])
      .filter(([text]) => text);
    this.showChat(
      turns.map(([text, isOwn]) => [isOwn ? "You" : other, text, isOwn]),
      isGuide ? "Get to know the house until they ask." : "No messages yet.",
    );
    const words = isGuide
      ? ["Your navigator is on the move.", "Your turn: they are waiting for you."]
      : ["Waiting for your guide…", "Your turn: move, ask or guess."];
    this.allowMessage(isOwnTurn, words[Number(isOwnTurn)]);
    this.isLocked = this.guess.disabled = !isGuide && !isOwnTurn;
    this.lock.hidden = !this.isLocked;
    this.viewer.root.classList.toggle("locked", this.isLocked);
    if (this.book) this.book.update(game);
  }

  arrived() {
    this.ways = this.game.ways.map((way) => {
      const level = Math.sqrt(Math.max(way.distance ** 2 - way.rise ** 2, 0.01));
      const stairs = Math.abs(way.rise) < 0.35 ? "" : way.rise > 0 ? "up" : "down";
      const name = `Walk ${way.distance.toFixed(1)} m ${stairs}`.trim() + (way.visited ? ", where you have been" : "");
      const marker = (kind, label) =>
        button(label, () => this.#go(way.key), `${kind}${way.visited ? ".visited" : ""}`, { title: name, "aria-label": name });
      const element = marker("way", stairs),
        spoke = marker("spoke", "");
      element.dataset.key = spoke.dataset.key = way.key;
      element.style.fontSize = `${Math.min(Math.max(26 / Math.sqrt(way.distance), 10), 20)}px`;
      spoke.tabIndex = -1;
      spoke.style.translate = `${DIAL_PX * Math.sin(way.bearing)}px ${-DIAL_PX * Math.cos(way.bearing)}px`;
      return { ...way, element, spoke, elevation: Math.max(Math.atan2(way.rise - BELOW_EYES_M, level), -0.42) };
    });
    const cards = (this.game.words ?? []).map(({ bearing, lines }) => ({
      bearing,
      elevation: 0,
      element: el(
        "div.words",
        {},
        lines.map((each) => el("p", {}, each)),
      ),
    }));
    fill(
      this.spokes,
      this.ways.map((each) => each.spoke),
    );
    this.viewer.setPins([...cards, ...this.ways]);
  }

  turned() {
    super.turned();
    this.spokes.style.rotate = `${-this.viewer.heading}rad`;
    const ahead = this.#wayTowards(this.viewer.heading),
      onward = String(this.game.route?.[1]);
    for (const way of this.ways)
      for (const each of [way.element, way.spoke]) {
        each.classList.toggle("ahead", way === ahead);
        each.classList.toggle("onward", way.key === onward);
      }
    if (this.book) this.book.face(this.viewer.heading);
  }

  pressed(event) {
    const turn = { ArrowUp: 0, KeyW: 0, ArrowDown: Math.PI, KeyS: Math.PI }[event.code];
    if (turn === undefined) return super.pressed(event);
    event.preventDefault();
    const way = this.#wayTowards(this.viewer.heading + turn);
    if (way && !event.repeat) this.#go(way.key);
  }

  #wayTowards(heading) {
    const off = (way) => Math.abs(wrap(way.bearing - heading));
    return this.ways.filter((way) => off(way) < AHEAD_RAD).sort((a, b) => off(a) - off(b))[0];
  }

  async #go(place, by = "way") {
    const isLoading = by === "way" && this.viewer.root.getAttribute("aria-busy") === "true";
    if (this.isLocked || isLoading) return;
    const game = (await this.attempt("move", { place, by }))?.game;
    // After a jump, the guide looks the way that leads to the goal.
    const onward = by !== "way" && game?.ways?.find((way) => way.key === String(game.route[1]));
    if (onward) this.viewer.look(onward.bearing);
    this.viewer.root.focus({ preventScroll: true });
  }

  async #guess() {
    if ((await this.attempt("guess"))?.stage !== "playing") return;
    await popup("This is not the goal room", "Play goes on. Tell your guide where you are, if you are lost.", "Keep looking");
    // Otherwise Enter would guess again.
    this.viewer.root.focus({ preventScroll: true });
  }
}
