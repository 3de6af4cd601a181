// An episode's details and map are parsed only when it is chosen, and the list grows as it is scrolled.
const PAGE = 100;
const byId = (id) => document.getElementById(id);
const stored = (id) => byId(id).textContent;
const episodes = JSON.parse(stored("index")).map(([run, id, seed, scene, instruction, outcome, verdict, cells], at) => ({
  run, id, seed, scene, instruction, outcome, verdict, cells, at,
  name: seed === null ? id : `${id}, seed ${seed}`,
  words: `${id} ${scene} ${instruction} ${verdict}`.toLowerCase(),
}));
const view = { outcome: "all", sort: -1, order: 1, matches: [], listed: 0, chosen: null };

// Strings become text nodes, so nothing that a player said is ever read as markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function filter() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const found = episodes.filter((each) => each.run === +byId("run").value && words.every((word) => each.words.includes(word)));
  const having = (outcome) => found.filter((each) => outcome === "all" || each.outcome === outcome);
  const offered = ["all", "success", "failure", "error", "unscored"].filter(
    (outcome) => outcome === "all" || outcome === view.outcome || having(outcome).length);
  byId("outcomes").replaceChildren(...offered.map((outcome) => {
    const button = element("button", "", `${outcome} ${having(outcome).length}`);
    button.setAttribute("aria-pressed", outcome === view.outcome);
    button.onclick = () => { view.outcome = outcome; filter(); };
    return button;
  }));
  const rank = (each) => (view.sort < 0 ? each.at : parseFloat(each.cells[view.sort]));
  view.matches = having(view.outcome).sort((a, b) => isNaN(rank(a)) - isNaN(rank(b)) || view.order * (rank(a) - rank(b)));
  view.listed = 0;
  byId("list").replaceChildren(...(view.matches.length ? [] : [element("p", "", "No episode matches.")]));
  byId("list").scrollTop = 0;
  listMore();
  const same = view.matches.find((each) => each.name === view.chosen?.name);
  if (view.matches.length) choose(same ?? view.matches[0]);
}

function listMore() {
  for (const each of view.matches.slice(view.listed, view.listed += PAGE)) {
    const name = element("span", "", element("b", "", each.name), element("small", "", each.verdict));
    const row = element("button", `row ${each.outcome}`, name, ...each.cells.map((cell) => element("span", "", cell)));
    row.id = `row${each.at}`;
    row.title = each.instruction;
    row.onclick = () => choose(each);
    byId("list").append(row);
  }
}

function choose(episode) {
  byId(`row${view.chosen?.at}`)?.removeAttribute("aria-current");
  view.chosen = episode;
  while (!byId(`row${episode.at}`)) listMore();
  const row = byId(`row${episode.at}`), list = byId("list"), top = row.offsetTop - list.offsetTop;
  row.setAttribute("aria-current", true);
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + row.offsetHeight - list.clientHeight));
  history.replaceState(null, "", `#${encodeURIComponent(episode.name)}`);

  const details = JSON.parse(stored(`e${episode.at}`));
  const figure = drawMap(episode), map = figure.firstChild;
  const talk = details.errand === undefined ? showDialog(details) : showStreetDialog(details);
  playback.stop();
  if (details.animation) animate(details, figure, talk, view.step);
  view.step = undefined;
  const save = element("button", "save", "Save map as SVG");
  save.onclick = () => saveMap(map, episode);
  const scores = [...details.scores, ...(details.object ? [["object named", details.object]] : []), ...usageChips(details)];
  byId("episode").replaceChildren(element("div", episode.outcome,
    element("div", "title", element("h2", "", `Episode ${episode.name}`), element("span", "outcome", episode.verdict),
      element("small", "", `${episode.scene} · ${details.split}`), save),
    element("p", "instruction", details.errand ?? episode.instruction),
    element("div", "", ...scores.map(([name, value]) => element("span", "chip", `${name} `, element("b", "", value)))),
    details.error && element("pre", "", details.error),
    showFrames(details, episode),
    element("div", "body", figure, talk),
    showJournal(details, episode)));
}

// The frames come side by side in one image, of which each <img> shows its own part.
function showFrames({ frames, strip, unframed, animation }, episode) {
  if (unframed) return element("p", "unframed", "This page has no frames of this episode. To watch it: ",
    element("code", "", `askway render video RUN --episode ${episode.id}${episode.seed === null ? "" : ` --seed ${episode.seed}`}`));
  if (!frames) return null;
  return element("div", "frames", ...frames.map(([letter, step, caption], at) => {
    const image = Object.assign(element("img"), { src: `data:image/webp;base64,${strip}`, alt: `The agent's view at step ${step}` });
    image.style.objectPosition = `${100 * at / Math.max(frames.length - 1, 1)}% 0`;
    image.onload = () => { image.style.aspectRatio = image.naturalWidth / frames.length / image.naturalHeight; };
    if (animation) Object.assign(image, { className: "seeks", onclick: () => playback.seek(step) });
    return element("figure", "", image,
      element("figcaption", "", letter && element("i", "", letter), caption, element("small", "", `step ${step}`)));
  }));
}

function drawMap(episode) {
  const figure = element("figure");
  figure.innerHTML = stored(`m${episode.at}`);
  for (const group of figure.querySelectorAll("[data-shared]")) group.innerHTML = stored(`s${group.dataset.shared}`);
  figure.firstChild.style.maxWidth = `${figure.firstChild.viewBox.baseVal.width * 1.3}px`;
  figure.firstChild.setAttribute("aria-label", `Map of episode ${episode.name}`);
  return figure;
}

function saveMap(svg, episode) {
  const copy = svg.cloneNode(true);
  copy.removeAttribute("style");
  copy.prepend(Object.assign(document.createElementNS(svg.namespaceURI, "style"), { textContent: stored("map-styles") }));
  const href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" }));
  Object.assign(element("a"), { href, download: `${episode.id}.svg` }).click();
}

function showDialog({ history, dialog, donor }) {
  if (!history.length && !dialog.length) return null;
  const said = (className, text) => text && element("p", className, text);
  return element("div", "dialog",
    history.length && element("h3", "", "Dialog given at the start"),
    ...history.flatMap(([question, answer]) => [said("question", question), said("answer", answer)]),
    dialog.length && element("h3", "", "Dialog"),
    donor && element("small", "", `The answers are those of episode ${donor}.`),
    ...dialog.flatMap(([question, answer, decision, guess], turn) => [
      element("small", "", element("i", "", `${turn + 1}`), `Navigator, ${decision ? `after move ${decision}` : "at the start"}`),
      said("question", question),
      element("small", "by-guide", guess ? `Guide, who ${guess}` : "Guide", guess && element("i", "", `${turn + 1}`)),
      said("answer", answer),
    ]));
}

for (const button of document.querySelectorAll("[data-sort]")) {
  button.onclick = () => {
    document.querySelector("[data-order]")?.removeAttribute("data-order");
    view.order = button.dataset.order = view.sort === +button.dataset.sort ? -view.order : 1;
    view.sort = +button.dataset.sort;
    filter();
  };
}
byId("search").oninput = byId("run").onchange = filter;
byId("list").onscroll = ({ target }) => {
  if (target.scrollTop + 2 * target.clientHeight > target.scrollHeight) listMore();
};
byId("list").onkeydown = (event) => {
  const next = view.matches[view.matches.indexOf(view.chosen) + { ArrowDown: 1, ArrowUp: -1 }[event.key]];
  if (!next) return;
  event.preventDefault();
  choose(next);
  byId(`row${next.at}`).focus({ preventScroll: true });
};
const [address, step] = location.hash.split("@");
view.chosen = episodes.find((each) => `#${encodeURIComponent(each.name)}` === address);
view.step = step && isFinite(step) ? +step : undefined;
filter();
