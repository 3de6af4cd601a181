// How to play each role.
import { el } from "./dom.js";

const LOOKING = "Drag the picture, or press ← and →, to look around.";
const HELP = {
  navigator: [
    "You are somewhere in a house, and must find the goal room. The hint alone is not enough.",
    `${LOOKING} Click a marker, or press ↑, to walk there.`,
    "Ask your guide in the chat. They know the house but cannot see you, so describe where you are. " +
      "You cannot move until they answer.",
    "Press Guess when you think that you are in the goal room. If you are wrong, play goes on, but your first guess is scored.",
  ],
  guide: [
    "You know the house and the goal room. Your navigator does not, and you cannot see where they are.",
    "When they describe their surroundings, work out where that is. Click a room or a dot on the plan to look there yourself.",
    "The shortest path is shown from wherever you are looking. Describe it by what they will see, or ask them for more.",
    "You can send one message for each of theirs.",
  ],
  town: [
    "A passer-by has told you the way to a shop. Walk there, and press “I have arrived” at its door. You can do so only once.",
    `You need a keyboard. ${LOOKING} ↑ or W walks the way that you look, and A, S and D step aside and back. ` +
      "Hold Shift for a short step. Space waits.",
    "Each step takes a second, and the town moves only when you do. Walking into a person or a car ends the walk.",
    "Another branch of the same shop does not count.",
  ],
};
const ASKING = "You may ask anyone who is within 4 m. Their left and right are for the way that you last walked.";

export function helpList(kind, role) {
  const lines = kind === "house" ? HELP[role] : [...HELP.town, ...(kind === "town" ? [ASKING] : [])];
  return el(
    "ul.help",
    {},
    lines.map((each) => el("li", {}, each)),
  );
}
