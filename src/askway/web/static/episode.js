// One episode of one or two runs, with a step that they share.
import { call, pause, Refusal } from "./api.js";
import { button, el, fill, popup, svgSource } from "./dom.js";

export function episodeView(runs, { key, id, scene }) {
  const root = el("div", {}, el("div.spinner"));
  Promise.all(runs.map((run) => call("runs/story", { parameters: { run, key } }))).then((stories) => {
    const panels = stories.map((story, at) => new Panel(runs[at], key, story, runs.length > 1 ? "AB"[at] : ""));
    const last = Math.max(...stories.map((each) => each.steps)) - 1,
      count = el("span.count");
    const slider = el("input", {
      type: "range",
      min: 0,
      max: last,
      "aria-label": "Step",
      oninput: () => go(slider.valueAsNumber),
    });
    const go = (step) => {
      slider.value = step;
      count.textContent = `Step ${slider.value} of ${last}`;
      return Promise.all(panels.map((each) => each.show(slider.valueAsNumber)));
    };
    const play = button("Play", async () => {
      if ((play.textContent = play.textContent === "Play" ? "Pause" : "Play") === "Play") return;
      if (slider.valueAsNumber === last) await go(0);
      while (root.isConnected && play.textContent === "Pause" && slider.valueAsNumber < last)
        await Promise.all([go(slider.valueAsNumber + 1), pause(last > 40 ? 0.12 : 0.6)]);
      play.textContent = "Play";
    });
    const by = (label, name, steps) => button(label, () => go(slider.valueAsNumber + steps), "", { "aria-label": name });
    fill(
      root,
      el(
        "header.card",
        {},
        el("h3", {}, `Episode ${id} · ${scene}`),
        el("p", {}, stories[0].instruction),
        el("div.row", {}, by("‹", "Previous step", -1), play, by("›", "Next step", 1), slider, count),
      ),
      el(
        `div.panels${panels.length > 1 ? ".two" : ""}`,
        {},
        panels.map((each) => each.root),
      ),
    );
    go(0);
  });
  return root;
}

class Panel {
  constructor(run, key, story, letter) {
    Object.assign(this, { run, key, story });
    this.view = el("div.view", {}, el("div.spinner"));
    this.map = el("img.map", { alt: "The map", title: "Enlarge" });
    this.dialog = el("div.log");
    this.calls = el("div.calls");
    this.map.onclick = () => popup("The map", el("img.large", { src: this.map.src, alt: "The map" }), "Close");
    const [outcome, words] = story.outcome;
    this.root = el(
      "article.card",
      {},
      el("h2", {}, letter && `${letter}: `, run, el(`span.outcome.${outcome}`, {}, words)),
      el(
        "p",
        {},
        story.scores.map(([name, value]) => el("span.chip", {}, `${name} `, el("b", {}, value))),
      ),
      story.error && el("pre.error", {}, story.error),
      el("div.pictures", {}, this.view, this.map),
      el(
        "div.words",
        {},
        story.dialog.length > 0 && el("div", {}, el("h3", {}, "Dialog"), this.dialog),
        story.pages.length > 0 && el("div", {}, el("h3", {}, "Notes and model calls"), this.calls),
      ),
    );
  }

  // While pictures are being drawn, only the newest wish is kept.
  async show(step) {
    this.wanted = Math.min(step, this.story.steps - 1);
    this.#tell(this.wanted);
    if (this.root.ariaBusy === "true") return;
    this.root.ariaBusy = "true";
    while (this.drawn !== this.wanted) await this.#draw((this.drawn = this.wanted));
    this.root.ariaBusy = "false";
  }

  async #draw(step) {
    const parameters = { run: this.run, key: this.key, step };
    try {
      this.map.src = svgSource((await call("runs/map", { parameters })).svg);
      const seen = await call("runs/view", { parameters });
      if (Array.isArray(seen))
        return fill(
          this.view,
          el("h3", {}, "Ahead"),
          seen.map((each) => el("p", {}, each)),
        );
      const picture = el("img", { src: URL.createObjectURL(seen), alt: "The view ahead" });
      await picture.decode();
      URL.revokeObjectURL(picture.src);
      fill(this.view, picture);
      // A town's people and cars are known once it has been drawn.
      if (!this.isWarm) [this.isWarm, this.drawn] = [true, null];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(this.view, el("p.soft", {}, error.message));
    }
  }

  #tell(step) {
    const { dialog, pages, images } = this.story;
    const bubble = (turn, who, text, kind) =>
      el(
        `div.bubble${kind}${turn.step > step ? ".later" : ""}`,
        {},
        el("b", {}, `${who} · step ${turn.step}`),
        el("p", {}, text),
      );
    fill(
      this.dialog,
      dialog.map((turn) => [bubble(turn, "Question", turn.question, ".own"), bubble(turn, "Answer", turn.answer, "")]),
    );
    const at = pages.findLast((page) => page.step <= step)?.step;
    const entry = (each) =>
      el(
        "details",
        { open: !each.model },
        el("summary", {}, el("b", {}, each.title), ` · ${each.player}`, each.model && ` · ${each.model}`),
        el("pre", {}, each.text),
        each.images.map((number) => number !== null && el("img", { src: `data:image/webp;base64,${images[number]}`, alt: "" })),
        each.replies.map((reply) => el("pre.reply", {}, reply.text, reply.problem && el("span.error", {}, `\n${reply.problem}`))),
      );
    const shown = pages
      .filter((page) => page.step === at)
      .map((page) => [page.entries.map(entry), page.choice && el("p.choice", {}, `Step ${at}: ${page.choice}`)]);
    fill(this.calls, shown.length ? shown : el("p.soft", {}, "None so far."));
  }
}
