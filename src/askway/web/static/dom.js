// Elements are only ever built here, and strings only ever become text nodes.
export function el(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key === "style") Object.assign(element.style, value);
    else if (key in element && key !== "role") element[key] = value;
    else element.setAttribute(key, value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((each) => each || each === 0));
  return element;
}

export function button(label, onclick, kind = "", properties = {}) {
  return el(`button${kind && "." + kind}`, { type: "button", onclick, ...properties }, label);
}

export function table(headings, rows) {
  const head = el(
    "thead",
    {},
    el(
      "tr",
      {},
      headings.map((each) => el("th", {}, each)),
    ),
  );
  const body = el(
    "tbody",
    {},
    rows.map((row) =>
      el(
        "tr",
        {},
        row.map((each) => el("td", {}, each)),
      ),
    ),
  );
  return el("div.scroll", {}, el("table", {}, head, body));
}

// An SVG in an <img> can run no script.
export const svgSource = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

let hiding;
export function notify(words, { stays = false } = {}) {
  const notice = document.getElementById("notice");
  clearTimeout(hiding);
  notice.hidden = !words;
  notice.textContent = words ?? "";
  if (!stays) hiding = setTimeout(() => (notice.hidden = true), 5000);
}

// Resolves to whether the first of the choices was taken.
export function popup(title, content, yes = "OK", no = null) {
  return new Promise((resolve) => {
    const choices = [no && button(no, () => dialog.close()), button(yes, () => dialog.close("yes"), "primary")];
    const dialog = el("dialog.card", {}, el("h2", {}, title), el("div", {}, content), el("footer", {}, choices));
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
    document.body.append(dialog);
    dialog.showModal();
  });
}
