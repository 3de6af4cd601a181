"use strict";
// An episode's journal. A page's entries and images are made only when it is opened.
const PAGES_LISTED = 60, ENTRIES_OPENED = 40;

function usageChips({ usage }) {
  if (!usage) return [];
  const counts = [["model calls", usage.calls], ["invalid replies", usage.invalid], ["unanswered", usage.unanswered],
    ["tokens", usage.input_tokens + usage.output_tokens]];
  return counts.filter(([, count]) => count).map(([name, count]) => [name, count.toLocaleString("en")]);
}

function showJournal({ journal }, episode) {
  if (!journal) return null;
  if (journal === "damaged") return element("p", "unframed", "This episode's journal is damaged, or needs a later Askway.");
  if (journal === "left out") return element("p", "unframed", "This page has no room for this episode's journal. To read it: ",
    element("code", "", `askway report RUN --episode ${episode.id} --to FILE.html`));
  const { pages = [], images = [], dropped } = journal;
  const list = element("div"), more = element("button", "save");
  let opened = 0;
  more.onclick = () => {
    for (const page of pages.slice(list.children.length, list.children.length + PAGES_LISTED)) {
      list.append(showPage(page, images, opened < ENTRIES_OPENED));
      opened += page.entries?.length ?? 0;
    }
    more.textContent = `Show more (${pages.length - list.children.length} left)`;
    more.hidden = list.children.length === pages.length;
  };
  more.onclick();
  return element("section", "journal", element("h3", "", "Journal"), list, more,
    dropped && element("p", "unframed", `The journal was full, so it lacks the last ${dropped} entries.`));
}

function showPage({ decision, entries = [], choice }, images, isOpen) {
  const invalid = entries.flatMap((entry) => entry.replies ?? []).filter((reply) => reply.problem).length;
  const page = element("details", "page", element("summary", "",
    element("b", "", decision ? `After move ${decision}` : "At the start"),
    choice ? `Chose → ${choice}` : entries.every((entry) => entry.player === "guide") && "The guide's turn",
    invalid && element("small", "", `${invalid} invalid ${invalid === 1 ? "reply" : "replies"}`)));
  page.ontoggle = () => {
    if (page.open && page.children.length === 1) page.append(...entries.map((entry) => showEntry(entry, images)));
  };
  page.open = isOpen;
  page.ontoggle();
  return page;
}

function showEntry({ player, title, text, images: shown = [], model, replies = [] }, images) {
  const pictures = shown.filter((number) => number !== null).map((number, at) => {
    const image = Object.assign(element("img"), { src: `data:image/webp;base64,${images[number]}`, alt: `${title}, image ${at + 1}` });
    image.onclick = () => image.classList.toggle("large");
    return image;
  });
  const missing = shown.length - pictures.length;
  const prompt = () => element("details", "", element("summary", "", `Prompt: ${text.slice(0, 200)}`), element("p", "", text));
  return element("div", "entry",
    element("div", "", element("b", "", model ? title.replaceAll("_", " ") : title), element("small", "", player), model && element("small", "", model)),
    element("div", "",
      pictures.length && element("div", "pictures", ...pictures),
      missing && element("small", "", `The journal had no room for ${missing} of these images.`),
      text && (model ? prompt() : element("p", "", text)),
      ...replies.flatMap(({ text: said, problem, shortened }) => [
        said && element("p", problem ? "reply invalid" : "reply", said),
        problem && element("small", "fault", `Invalid reply: ${problem}.`),
        shortened && element("small", "", "It reached its limit of tokens, and was steered to an end."),
      ])));
}

