// The owner's view of the study: links, progress, figures and the export.
import { call, pause } from "./api.js";
import { button, el, fill, notify, plural, popup, table } from "./dom.js";

const ACTIVITIES = {
  pair: "DialNav, in pairs",
  navigator: "Navigate, with a program as guide",
  guide: "Guide a program",
  town: "Town, with follow-up questions",
  town_alone: "Town, first directions only",
  rating: "Rate instructions",
};
const GROUPS = {
  pairs: "Pairs",
  with_guide: "With a program as guide",
  with_agent: "Guiding a program",
  town_asking: "Town, asking",
  town_alone: "Town, not asking",
  dropped: "Games left out",
};
const card = (title, ...content) => el("section.card", {}, el("h2", {}, title), content);

export async function studyPage(main) {
  let study = await call("study"),
    drawn;
  const linkOf = (token) => `${study.url ?? location.origin}/play#${token}`;
  const [people, games, figures] = [el("div"), el("div"), el("div.figures")];
  const refresh = async () => draw((study = await call("study")));
  const invite = (body) => call("invitations", { body, retries: false });

  function draw() {
    if (drawn === (drawn = JSON.stringify(study))) return;
    const person = (each) => [
      each.id,
      ACTIVITIES[each.activity],
      each.name ?? el("span.soft", {}, "not yet joined"),
      each.stage,
      `${each.played} of ${each.of}`,
      el("input.link", {
        readOnly: true,
        value: linkOf(each.token),
        "aria-label": `Link ${each.id}`,
        onfocus: (event) => event.target.select(),
      }),
    ];
    const game = (each) => [
      button(each.game, () => showDialog(each), "link"),
      GROUPS[each.group],
      each.navigator,
      each.guide,
      each.outcome ?? "under way",
      each.minutes?.toFixed(1),
      each.turns,
      [each.navigator_score, each.guide_score].map((score) => score ?? "–").join(" / "),
      [each.dropped || "kept", each.review && el("span.flag", {}, each.review)],
    ];
    const none = (words) => el("p.soft", {}, words);
    fill(
      people,
      study.people.length
        ? table(["", "Activity", "Name", "Now", "Played", "Link"], study.people.map(person))
        : none("Each participant needs a link of their own."),
    );
    const headings = ["Game", "Kind", "Navigator", "Guide", "Outcome", "Minutes", "Turns", "Rated", "Export"];
    fill(games, study.games.length ? table(headings, study.games.map(game)) : none("None has been played."));
    const group = ([name, own]) =>
      table(
        [GROUPS[name] ?? name, ""],
        Object.entries(own).map(([key, value]) => [key, Number(value.toFixed(2))]),
      );
    fill(figures, Object.entries(study.statistics).map(group));
  }

  async function showDialog({ game, dropped }) {
    const turns = (await call(`games/${game}`)).flatMap((turn) =>
      turn.map((text, at) => text && el(`div.bubble${at ? "" : ".own"}`, {}, text)),
    );
    const isOut = dropped === "excluded",
      log = el("div.log", {}, turns.length ? turns : "Nothing was said.");
    if (await popup(`Game ${game}`, log, isOut ? "Put it back" : "Exclude it from the export", "Close")) {
      await call(`games/${game}`, { body: { is_excluded: !isOut } });
      refresh();
    }
  }

  const number = (label, name, value, min) =>
    el("label", {}, label, el("input", { type: "number", name, value, min, required: true }));
  const options = Object.entries(ACTIVITIES).map(([value, label]) => el("option", { value }, label));
  const form = el(
    "form.row",
    {},
    el("label", {}, "Activity", el("select", { name: "activity" }, options)),
    number("Links", "count", 2, 1),
    number("Practice games", "practice", 2, 0),
    number("Games or ratings each", "quota", 10, 1),
    el("button.primary", {}, "Make links"),
    button("Copy the unused ones", async () => {
      const links = study.people.filter((each) => each.stage === "consent").map((each) => linkOf(each.token));
      if (!navigator.clipboard) return popup("The unused links", el("pre", {}, links.join("\n")));
      await navigator.clipboard.writeText(links.join("\n"));
      notify(`Copied ${plural(links.length, "link")}.`);
    }),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    await invite(Object.fromEntries(new FormData(form)));
    refresh();
  };
  const tryOut = (activity) => async () => {
    const [token] = await invite({ activity, practice: 0, quota: 10 });
    location.assign(`/play#${token}`);
  };
  const download = async () => {
    const link = el("a", { href: URL.createObjectURL(await call("export")), download: `${study.name}.zip` });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };
  const trials = Object.entries(ACTIVITIES)
    .slice(1)
    .map(([activity, label]) => button(label, tryOut(activity)));
  const about = [
    `${plural(study.episodes, "episode")} in ${plural(study.houses, "house")}`,
    `${plural(study.minutes, "minute")} a game`,
    `the programs are ${study.agent} and the ${study.guide} guide`,
  ].join(" · ");
  fill(
    main,
    el(
      "div.heading",
      {},
      el("div", {}, el("h1", {}, study.name), el("p.soft", {}, about)),
      button("Download the export", download, "primary"),
    ),
    card("Try it yourself", el("div.row", {}, trials), el("small", {}, "This is exported too, unless you withdraw afterwards.")),
    card("Participants", form, people),
    card("Games", games),
    figures,
  );
  draw();
  (async () => {
    for (await pause(3); main.isConnected; await pause(3)) await refresh();
  })();
}
