// The run browser: the list of runs, and the episodes of one or two.
import { call, Refusal } from "./api.js";
import { button, el, fill, plural, table } from "./dom.js";
import { episodeView } from "./episode.js";

export function runsPage(main, chosen, choose) {
  return chosen.has("run") ? showEpisodes(main, chosen.getAll("run")) : showRuns(main, choose);
}

async function showRuns(main, choose) {
  const { folder, runs } = await call("runs"),
    ticked = new Set();
  const compare = button("Compare two", () => choose([...ticked].map((name) => ["run", name])), "primary", { disabled: true });
  const tick = (name) => (event) => {
    ticked[event.target.checked ? "add" : "delete"](name);
    compare.disabled = ticked.size !== 2;
  };
  const row = (run) =>
    run.error
      ? ["", run.name, "", el("span.error", {}, run.error), "", "", ""]
      : [
          el("input", { type: "checkbox", onchange: tick(run.name), "aria-label": `Compare ${run.name}` }),
          button(run.name, () => choose({ run: run.name }), "link"),
          run.task,
          run.players,
          run.episodes,
          run.figures.map(([name, value]) => el("span.chip", {}, `${name} `, el("b", {}, value))),
          el("small", {}, ["sight", "language", "model"].map((key) => run.labels[key]).join(" · ")),
        ];
  const list = runs.length
    ? table(["", "Run", "Task", "Players", "Episodes", "Figures", "Sight, language, model"], runs.map(row))
    : el("p", {}, "There are none. Make one with askway run, or serve another folder with --runs.");
  fill(
    main,
    el("div.heading", {}, el("div", {}, el("h1", {}, "Runs"), el("p.soft", {}, `In ${folder}`)), compare),
    el("section.card", {}, list),
  );
}

const outcomeWords = (outcome) =>
  outcome
    .split("/")
    .map((each, at, all) => (all.length > 1 ? `${"AB"[at]} ${each}` : each))
    .join(", ");

async function showEpisodes(main, names) {
  const runs = names.map((name) => ["run", name]),
    filter = { outcome: "", words: "" };
  const [pills, list, detail] = [el("div.pills"), el("div.episodes"), el("section.detail")];
  let latest, opened;

  function open(row, element) {
    opened = row.key;
    for (const each of list.children) each.setAttribute("aria-current", each === element);
    fill(detail, episodeView(names, row));
  }

  async function load(skip = 0) {
    const own = (latest = call("runs/episodes", { parameters: [...runs, ...Object.entries({ ...filter, skip })] }));
    const { counts, total, rows } = await own;
    if (own !== latest) return;
    const all = Object.values(counts).reduce((a, b) => a + b, 0);
    const pill = ([outcome, count]) =>
      button(`${outcomeWords(outcome) || "all"} ${count}`, () => load(0, (filter.outcome = outcome)), "pill", {
        "aria-pressed": outcome === filter.outcome,
      });
    fill(pills, [["", all], ...Object.entries(counts).sort()].map(pill));
    const entry = (row) => {
      const marks = row.outcome.split("/").map((each) => el(`span.mark.${each}`, { title: each }));
      const words = [el("b", {}, marks, row.id), el("span", {}, row.instruction)];
      return button(words, (event) => open(row, event.currentTarget), "episode", { "aria-current": row.key === opened });
    };
    const left = total - skip - rows.length,
      entries = rows.map(entry);
    const more = left > 0 && button(`${plural(left, "more episode")}…`, () => load(skip + rows.length), "link");
    fill(list, skip ? [...list.children].slice(0, -1) : [], entries, more, !total && el("p.soft", {}, "No episode matches."));
    if (!skip && rows.length && !rows.some((row) => row.key === opened)) open(rows[0], entries[0]);
  }

  await load();
  const figures = el("details.card", {}, el("summary", {}, "Figures"));
  call("runs/figures", { parameters: runs }).then(
    (found) =>
      fill(
        figures,
        el("summary", {}, found.title),
        table(found.headings, found.rows),
        found.notes.map((each) => el("p.soft", {}, each)),
      ),
    (error) => fill(figures, el("summary", {}, error instanceof Refusal ? error.message : "There are no figures.")),
  );
  const search = el("input", { type: "search", placeholder: "Id, scene or words", "aria-label": "Search the episodes" });
  search.oninput = () => load(0, (filter.words = search.value));
  fill(main, figures, el("div.browser", {}, el("nav.card", {}, el("div.filters", {}, search, pills), list), detail));
}
