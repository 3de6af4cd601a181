import { call, pause, Refusal } from "./api.js";
import { el, fill } from "./dom.js";
import { HouseGame } from "./house_game.js";
import { screenFor } from "./screens.js";
import { TownGame } from "./town_game.js";

const page = document.getElementById("page");
let state, shown, game;

function show(next) {
  // A reply may be overtaken by a later one. The part before the dot changes when the server restarts.
  const [[boot, count], [oldBoot, oldCount]] = [next.revision, state?.revision ?? ""].map((each) => each.split("."));
  if (boot === oldBoot && Number(count) < Number(oldCount)) return;
  // After a restart the game is set up again. Its page stays, with whatever is being typed or sent.
  if (next.stage === "preparing" && next.game.id === game?.game.id) return void (state = { ...state, revision: next.revision });
  state = next;
  const key = [state.stage, state.game?.id, state.item?.id].join();
  if (key !== shown) {
    game?.close();
    document.querySelector("dialog")?.close();
    game = state.stage === "playing" ? new (state.game.kind === "house" ? HouseGame : TownGame)(state, act) : null;
    fill(page, game?.root ?? screenFor(state, act));
    shown = key;
    page.querySelector("[autofocus]")?.focus();
  }
  game?.update(state.game);
  // People who wait do so in another tab.
  document.title = game && state.game.turn === state.game.role ? "Your turn · Askway" : "Askway";
}

async function act(kind, details = {}) {
  const id = [...crypto.getRandomValues(new Uint32Array(3))].join("-");
  const inGame = ["move", "say", "step", "guess", "leave", "rate"].includes(kind) ? { game: state.game.id } : {};
  show(await call("act", { body: { id, kind, ...inGame, ...details } }));
  return state;
}

for (;;) {
  try {
    show(await call("state", { parameters: { seen: state?.revision ?? "" } }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status === 401) {
      fill(page, el("main.sheet.card", {}, el("h1", {}, "This link does not work"), el("p", {}, error.message)));
      break;
    }
    await pause(2);
  }
}
