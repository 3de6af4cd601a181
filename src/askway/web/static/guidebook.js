// What only the guide has: floor plans, the list of rooms, and the shortest path from where they are looking.
import { call } from "./api.js";
import { button, el, fill, plural, svgSource } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const metres = (distance) => (distance === null ? "no way" : `${Math.round(distance)} m`);

export class Guidebook {
  // `go` takes a place, and where it was clicked.
  constructor(go) {
    this.go = go;
    [this.plan, this.rooms, this.route] = ["plan", "rooms", "route"].map((name) => el(`section.card.${name}`));
    this.root = el("div.guidebook", {}, this.plan, this.rooms, this.route);
    this.cone = el("span.cone");
    call("house").then((house) => {
      this.house = house;
      this.#listRooms();
      this.update(this.game);
    });
  }

  update(game) {
    this.game = game;
    if (!this.house || this.here === Number(game.place)) return;
    this.here = Number(game.place);
    this.#drawPlan(this.house.places[this.here].floor);
    this.#listRoute();
    this.rows.forEach((row, room) => row.classList.toggle("here", room === this.house.places[this.here].room));
  }

  face(heading) {
    this.cone.style.rotate = `${heading}rad`;
  }

  #drawPlan(floor) {
    const { floors, places, rooms } = this.house,
      route = this.game.route;
    const at = ({ x, y }) => ({ left: `${100 * x}%`, top: `${100 * y}%` });
    const dots = places.map((place, number) => {
      const marks = { goal: place.is_goal, on: route.includes(number), here: number === this.here };
      const kind = ["dot", ...Object.keys(marks).filter((each) => marks[each])].join(".");
      const name = rooms[place.room].name;
      return (
        place.floor === floor &&
        button("", () => this.go(number, "plan"), kind, {
          style: at(place),
          title: name,
          "aria-label": name,
          tabIndex: -1,
          "data-place": number,
        })
      );
    });
    const line = document.createElementNS(SVG, "svg"),
      path = line.appendChild(document.createElementNS(SVG, "path"));
    const isShown = (step) => step > 0 && [route[step], route[step - 1]].some((each) => places[each].floor === floor);
    path.setAttribute("d", route.map((each, step) => `${isShown(step) ? "L" : "M"}${places[each].x} ${places[each].y}`).join(""));
    line.setAttribute("viewBox", "0 0 1 1");
    line.setAttribute("preserveAspectRatio", "none");
    Object.assign(this.cone.style, at(places[this.here]));
    const picture = el("img", { src: svgSource(floors[floor]), alt: `The plan of floor ${floor + 1}`, draggable: false });
    const sheet = el("div.drawing", {}, picture, line, places[this.here].floor === floor && this.cone, dots);
    picture.onload = () => sheet.style.setProperty("--shape", picture.naturalWidth / picture.naturalHeight);
    const tab = (_, each) => button(`Floor ${each + 1}`, () => this.#drawPlan(each), "pill", { "aria-pressed": each === floor });
    const title = el("h3", { title: this.house.is_inferred ? "Its walls are inferred from the viewpoints." : "" }, "Plan");
    fill(this.plan, el("header", {}, title, floors.length > 1 && floors.map(tab)), el("div.paper", {}, sheet));
  }

  #listRooms() {
    const { rooms, summary } = this.house;
    this.rows = rooms.map((room) => {
      const size = room.area_m2 ? `${Math.round(room.area_m2)} m²` : plural(room.places, "place");
      const facts = el(
        "span.soft",
        {},
        `floor ${room.floor + 1} · ${size} · `,
        room.is_goal ? el("b.target", {}, "the goal") : `${metres(room.distance_m)} to the goal`,
      );
      const objects = room.objects.join(", ");
      return button(
        [el("b", {}, room.name), facts, el("small", { title: objects }, objects)],
        () => this.go(room.middle, "room"),
        "room",
      );
    });
    const order = [...rooms.keys()].sort((a, b) => rooms[a].kind.localeCompare(rooms[b].kind));
    const search = el("input", { type: "search", placeholder: "Find a room or a thing", "aria-label": "Find a room or a thing" });
    search.oninput = () => {
      const words = search.value.toLowerCase().split(/[\s,]+/);
      this.rows.forEach((row) => (row.hidden = !words.every((word) => row.textContent.toLowerCase().includes(word))));
    };
    fill(
      this.rooms,
      el("header", {}, el("span", {}, summary), search),
      el(
        "div.list",
        {},
        order.map((each) => this.rows[each]),
      ),
    );
  }

  #listRoute() {
    const { places, rooms } = this.house,
      route = this.game.route,
      legs = [];
    for (const place of route) {
      if (places[legs.at(-1)?.[0]]?.room === places[place].room) legs.at(-1).push(place);
      else legs.push([place]);
    }
    const stop = (place) =>
      button(route.indexOf(place) || "•", () => this.go(place, "route"), "stop", { title: "Look from here" });
    const leg = (own) => {
      const room = rooms[places[own[0]].room];
      return el(
        "li",
        {},
        el("b", {}, room.name),
        el("span.soft", {}, ` floor ${places[own[0]].floor + 1}`),
        el("div", {}, own.map(stop)),
      );
    };
    const empty = route.length
      ? "You are looking at the goal room. Go to where you think that your navigator is."
      : "No way leads from here to the goal.";
    const title = el("h3", {}, "Shortest path from here", route.length > 1 && ` · ${metres(this.game.route_m)}`);
    fill(this.route, el("header", {}, title), route.length > 1 ? el("ol.list", {}, legs.map(leg)) : el("p.soft", {}, empty));
  }
}
