import { Refusal } from "./api.js";
import { button, el, fill } from "./dom.js";
import { runsPage } from "./runs.js";
import { studyPage } from "./study.js";

const PAGES = { study: studyPage, runs: runsPage };

async function open() {
  const [token, name = "study", chosen = ""] = location.hash.slice(1).split("/");
  const go = (...parts) => (location.hash = [token, ...parts].join("/"));
  const tabs = Object.keys(PAGES).map((each) => button(each, () => go(each), "pill", { "aria-pressed": each === name }));
  const main = el("main", {}, el("div.spinner"));
  fill(document.getElementById("page"), el("header.top", {}, el("p.brand", {}, "Askway"), tabs), main);
  try {
    await (PAGES[name] ?? studyPage)(main, new URLSearchParams(chosen), (choice) => go(name, new URLSearchParams(choice)));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(main, el("div.sheet.card", {}, el("h1", {}, "This cannot be opened"), el("p", {}, error.message)));
  }
}

addEventListener("hashchange", open);
open();
