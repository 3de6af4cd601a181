// What the games in houses and towns share: the bar, the viewer and the chat.
import { call, Refusal } from "./api.js";
import { button, el, fill, popup } from "./dom.js";
import { helpList } from "./help.js";
import { progress } from "./screens.js";
import { isTyping, Viewer } from "./viewer.js";

export class Game {
  #busy = false;

  constructor(state, act) {
    const game = (this.game = state.game);
    this.act = act;
    // The view and an unsent message outlive a reload.
    this.memory = `askway ${location.hash} ${game.id}`;
    this.viewer = new Viewer(Number(sessionStorage.getItem(`${this.memory} heading`) ?? game.heading), () => this.turned());
    this.viewer.listen("keydown", (event) => isTyping(event) || this.pressed(event));
    this.clock = el("span.clock", { title: "Time left" });
    this.ticking = setInterval(() => this.#tick(), 250);
    this.log = el("div.log", { role: "log", tabIndex: 0, "aria-label": "Chat" });
    this.status = el("p.status", { role: "status" });
    this.box = el("textarea", { rows: 3, maxLength: 2000, "aria-label": "Your message" });
    this.box.value = sessionStorage.getItem(`${this.memory} draft`) ?? "";
    this.box.oninput = () => sessionStorage.setItem(`${this.memory} draft`, this.box.value);
    this.box.onkeydown = (event) => {
      if (event.key === "Escape") this.viewer.root.focus();
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.#send();
    };
    this.sender = button("Send", () => this.#send(), "primary");
    this.composer = el("div.composer", {}, this.box, this.sender);
    this.absence = el(
      "div.absence",
      { role: "status", hidden: true },
      el("p", {}, `${game.partner} has lost the connection. You can wait, or leave, and then this game does not count.`),
      button("Leave the game", () => act("leave")),
    );
    this.chat = el("section.chat.card", {}, this.log, game.partner && this.absence, this.status, this.composer);
    const leave = async () => {
      if (await popup("Give up this game?", "It ends at once, and cannot be taken up again.", "Give up", "Play on")) act("leave");
    };
    this.bar = el(
      "header.bar",
      {},
      el(`span.role.${game.role}`, {}, game.kind === "house" ? game.role : "walker"),
      el("h1", {}, game.hint),
      el("span.soft", {}, game.is_practice && state.played >= state.practice ? "Your partner's practice" : progress(state)),
      this.clock,
      button("Help", () => popup("How to play", helpList(game.kind, game.role))),
      button("Give up", leave),
    );
  }

  close() {
    clearInterval(this.ticking);
    this.viewer.close();
  }

  update(game) {
    this.game = game;
    this.endsAt = performance.now() + 1000 * game.seconds_left;
    this.#tick();
    this.absence.hidden = !game.is_partner_gone;
    if (game.place !== this.place) {
      this.place = game.place;
      this.#arrive(game.place);
    }
  }

  // One thing at a time: a key that is held down does not pile up moves.
  async attempt(kind, details) {
    if (this.#busy) return null;
    this.#busy = true;
    try {
      return await this.act(kind, details);
    } finally {
      this.#busy = false;
    }
  }

  // Each message is its speaker, its text and whether it is this player's.
  showChat(messages, empty) {
    if (this.messages === messages.length) return;
    this.messages = messages.length;
    const bubbles = messages.map(([who, text, isOwn]) =>
      el(`div.bubble${isOwn ? ".own" : ""}`, {}, el("b", {}, who), el("p", {}, text)),
    );
    fill(this.log, bubbles.length ? bubbles : el("p.soft", {}, empty));
    requestAnimationFrame(() => (this.log.scrollTop = this.log.scrollHeight));
  }

  allowMessage(isAllowed, words) {
    this.sender.disabled = !isAllowed;
    this.status.textContent = words;
    this.status.classList.toggle("active", isAllowed);
  }

  turned() {
    sessionStorage.setItem(`${this.memory} heading`, this.viewer.heading);
  }

  pressed(event) {
    if (event.key !== "Enter" || event.target.closest("button, summary")) return;
    event.preventDefault();
    this.box.focus();
  }

  async #send() {
    if (this.sender.disabled || !this.box.value.trim()) return;
    const text = this.box.value;
    if (!(await this.attempt("say", { text, heading: this.viewer.heading }))) return;
    if (this.box.value === text) this.box.value = "";
    this.box.oninput();
    this.said?.();
    this.viewer.root.focus();
  }

  async #arrive(place) {
    const root = this.viewer.root;
    root.setAttribute("aria-busy", true);
    try {
      if (!this.game.words)
        await this.viewer.showPicture(await call("panorama", { parameters: { place } }), () => this.place === place);
    } catch (error) {
      // It has moved on, or the game has ended.
      if (!(error instanceof Refusal && [404, 409].includes(error.status))) throw error;
    } finally {
      if (this.place === place) {
        this.arrived();
        root.setAttribute("aria-busy", false);
      }
    }
  }

  #tick() {
    const seconds = Math.max(Math.ceil((this.endsAt - performance.now()) / 1000), 0);
    this.clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    this.clock.classList.toggle("late", seconds < 120);
  }
}
