import { notify } from "./dom.js";

// The token is after the #, so it is in no request's address and no server's log.
const token = location.hash.slice(1).split("/")[0];
export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

export class Refusal extends Error {
  constructor(words, status) {
    super(words);
    this.status = status;
  }
}

// It keeps trying while the server cannot be reached. `parameters` may be pairs, so that a name can be repeated.
export async function call(path, { parameters = {}, body, retries = true } = {}) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(token)}`, "Content-Type": "application/json" };
  const options = body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers };
  for (let failures = 0; ; failures++) {
    try {
      const reply = await fetch(`/api/${path}?${new URLSearchParams(parameters)}`, options);
      if (reply.status > 501) throw new TypeError("The server is starting, or a proxy cannot reach it.");
      const isJson = reply.headers.get("Content-Type")?.includes("json");
      const content = await (isJson ? reply.json() : reply.blob());
      if (failures) notify(null);
      if (!reply.ok) throw new Refusal(content.error ?? "The server failed. Tell whoever runs it.", reply.status);
      return content;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (!retries) throw new Refusal("The server cannot be reached.", 0);
      notify("The connection is lost. Your game is saved, and this page keeps trying.", { stays: true });
      await pause(Math.min(0.3 * (failures + 1), 2));
    }
  }
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  notify(event.reason.message);
});
addEventListener("hashchange", () => location.hash.slice(1).split("/")[0] === token || location.reload());
