import { button, el, notify, plural, popup } from "./dom.js";
import { Game } from "./game.js";

const STEPS = { ArrowUp: [1, 0], KeyW: [1, 0], ArrowDown: [-1, 0], KeyS: [-1, 0], KeyA: [0, -1], KeyD: [0, 1], Space: [0, 0] };
const SHORT = 0.4;

export class TownGame extends Game {
  constructor(state, act) {
    super(state, act);
    this.box.placeholder = "Ask a passer-by…";
    this.composer.hidden = !this.game.has_guide;
    this.steps = el("p.steps");
    this.viewer.root.append(
      this.steps,
      el("span.aim"),
      el("p.keys", {}, "Drag or ← → to look · ↑ or W A S D to walk · Shift: short step · Space: wait"),
    );
    const arrive = async () => {
      const words = `Be inside, or within ${this.game.within_m} m of the spot outside the shop's door. This ends the walk.`;
      if (await popup("Have you arrived?", words, "Yes, I am there", "Not yet")) this.attempt("guess");
    };
    this.root = el(
      "main.game.town",
      {},
      this.bar,
      this.viewer.root,
      el("aside", {}, this.chat, button("I have arrived", arrive, "go")),
    );
  }

  update(game) {
    super.update(game);
    const turns = game.chat.flatMap(([question, answer]) => [
      ["You", question, true],
      ["Passer-by", answer],
    ]);
    this.showChat([...(game.directions ? [["Passer-by", game.directions]] : []), ...turns], "Find someone to ask.");
    const near = game.can_ask ? "Someone is near enough to ask." : "Walk up to someone to ask the way.";
    this.allowMessage(game.can_ask, game.has_guide ? near : "These directions are all that you get.");
    // The last step is the stop.
    this.steps.textContent =
      game.steps_left > 1 ? `${plural(game.steps_left - 1, "step")} left` : "No step left: say if you have arrived";
  }

  arrived() {
    if (this.game.bumped) notify("Something is in the way.");
  }

  // Directions are given for the way that the body faces, so the view goes back to that.
  said() {
    this.viewer.look(this.game.heading);
  }

  pressed(event) {
    if (!(event.code in STEPS) || (event.code === "Space" && event.target.closest("button"))) return super.pressed(event);
    event.preventDefault();
    if (this.viewer.root.getAttribute("aria-busy") === "true") return;
    // Another step would end the walk as a failure, even at the door.
    if (this.game.steps_left <= 1) return notify("You have no step left. Press “I have arrived”, or give up.");
    const [ahead, right] = STEPS[event.code].map((each) => each * this.game.stride_m * (event.shiftKey ? SHORT : 1));
    this.attempt("step", { heading: this.viewer.heading, ahead, right });
  }
}
