// Every stage but a game itself.
import { button, el, plural, popup } from "./dom.js";
import { helpList } from "./help.js";

const ENDINGS = {
  arrived: "The goal was reached",
  missed: "That was not the goal",
  timeout: "The time ran out",
  left: "The game was given up",
  deserted: "A player's connection was lost, so that game does not count",
  fault: "Something broke on our side, so that game does not count",
};
const SCALES = {
  relevance: ["How closely do the steps relate to the task?", "Not at all", "Slightly", "Mostly", "Fully"],
  rationality: ["Would the steps make sense to follow, in this order?", "Not at all", "Slightly", "Mostly", "Fully"],
};

export function progress({ played, practice, quota, activity }) {
  if (activity === "rating") return `Instruction ${played + 1} of ${quota}`;
  return played < practice ? `Practice ${played + 1} of ${practice}` : `Game ${played - practice + 1} of ${quota}`;
}

export function screenFor(state, act) {
  const withdraw = async () => {
    const words = "Your games and ratings will be left out of the study, and this link will stop working.";
    if (await popup("Withdraw from the study?", words, "Withdraw", "Stay")) act("withdraw");
  };
  const isIn = !["consent", "withdrawn"].includes(state.stage);
  const footer = isIn && el("footer", {}, el("span", {}, `You are ${state.name}.`), button("Withdraw", withdraw, "link"));
  return el("main.sheet.card", {}, el("p.brand", {}, "Askway"), SCREENS[state.stage](state, act), footer);
}

function ending({ game }) {
  const words = game?.hit ? `You walked into a ${game.hit}` : ENDINGS[game?.outcome];
  return words && el(`p.ending.${game.outcome}`, {}, `${words}.`);
}

function scale(name, labels, first) {
  const choice = (label, at) =>
    el("label", {}, el("input", { type: "radio", name, value: first + at, required: true }), el("b", {}, first + at), label);
  return el("div.scale", {}, labels.map(choice));
}

function form(submit, label, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.target)));
  };
  return el("form", { onsubmit }, content, el("button.primary", {}, label));
}

const waitingFor = (title, words) => [el("div.spinner"), el("h1", {}, title), el("p", {}, words)];

const SCREENS = {
  consent: (state, act) => [
    el("h1", {}, "Before you begin"),
    el("div.consent", { tabIndex: 0 }, state.consent),
    form(
      ({ name }) => act("consent", { name }),
      "Take part",
      el("label.field", {}, "A nickname", el("input", { name: "name", required: true, maxLength: 40, autocomplete: "off" })),
      el("label.tick", {}, el("input", { type: "checkbox", required: true }), "I have read this, and agree to take part."),
    ),
    el("p.soft", {}, "If you do not agree, close this page. Nothing has been stored."),
  ],
  ready(state, act) {
    const isTown = state.activity.startsWith("town");
    const roles = state.activity === "pair" ? ["navigator", "guide"] : [state.activity];
    const about = {
      pair: "You will be paired with someone, and your role is drawn by lot.",
      navigator: "Your guide is a program.",
      guide: "Your navigator is a program, and has one guess.",
    }[state.activity];
    return [
      ending(state),
      el("h1", {}, progress(state)),
      el("p", {}, about, ` A game lasts ${plural(state.minutes, "minute")} at most.`),
      isTown ? helpList(state.activity) : roles.map((role) => [el("h3", {}, `As the ${role}`), helpList("house", role)]),
      button(state.activity === "pair" ? "Find a partner" : "Start", () => act("ready"), "primary", { autofocus: true }),
    ];
  },
  waiting: (state, act) => [
    waitingFor("Waiting for a partner", "The game begins as soon as someone else is ready. Keep this page open."),
    button("Stop waiting", () => act("unready")),
  ],
  preparing: (state, act) => [
    waitingFor(
      state.game.kind === "house" ? `You are the ${state.game.role}` : "Going to town",
      "Setting up, or waiting for room. The clock is not running.",
    ),
    helpList(state.game.kind, state.game.role),
  ],
  rating(state, act) {
    const other = state.game.role === "guide" ? "navigator" : "guide";
    return [
      ending(state),
      el("h1", {}, `How was your ${other}?`),
      el("p", {}, "Think of how clear and helpful their messages were. They will not see your rating."),
      form(
        ({ score }) => act("rate", { score: Number(score) }),
        "Send rating",
        scale("score", ["Very poor", "Poor", "Fair", "Good", "Very good"], 1),
      ),
    ];
  },
  marking: (state, act) => [
    el("h1", {}, progress(state)),
    el("p", {}, "A robot in a house was given this task, and a program wrote steps for it. Rate the steps."),
    el("h3", {}, "Task"),
    el("p.quote", {}, state.item.task),
    el("h3", {}, "Steps"),
    el("p.quote", {}, state.item.steps),
    form(
      (given) => act("mark", { item: state.item.id, relevance: Number(given.relevance), rationality: Number(given.rationality) }),
      "Next",
      Object.entries(SCALES).map(([name, [question, ...labels]]) =>
        el("fieldset", {}, el("legend", {}, el("b", {}, name), question), scale(name, labels, 0)),
      ),
    ),
  ],
  done: (state) => [
    ending(state),
    el("h1", {}, "Thank you"),
    el("p", {}, "You have finished, and all of it is saved. You can close this page."),
  ],
  withdrawn: () => [el("h1", {}, "You have withdrawn"), el("p", {}, "Your games and ratings are left out of the study.")],
};
