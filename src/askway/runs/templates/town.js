// An episode in a town, played over its map. Time is in steps, which are seconds, and runs smoothly between them.
const SPEEDS = [1, 2, 4, 8], LIGHTS = { g: "m-go", a: "m-amber", r: "m-halt" };
const CAR_M = "M-.9 2.1H.9V-1.7L.55 -2.1H-.55L-.9 -1.7Z", WINDSCREEN_M = "M-.7 -.5H.7L.55 -1.15H-.55Z";
const playback = { speed: 4, stop() {}, seek() {} };

function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// A stored track has decimetres, and differences after its first row.
function unpack([number, first, numbers], width) {
  const rows = [], sums = Array(width).fill(0);
  numbers.forEach((change, at) => {
    sums[at % width] += change;
    if (at % width === width - 1) rows.push([sums[0] / 10, sums[1] / 10, sums[2] ?? 0]);
  });
  return { number, first, rows };
}

function between(rows, time) {
  const before = rows[Math.floor(time)], after = rows[Math.ceil(time)];
  return before && after && before.map((value, at) => value + (after[at] - value) * (time % 1));
}

// Returns the moving layer, and a function that shows it at a time. `turns` are the steps of the questions.
function drawLife({ crop: [west, north, scale, width, height], robot, people, cars, lights, speakers, clock_s }, turns) {
  const point = ([x, y]) => [(x - west) * scale, (north - y) * scale].map((each) => each.toFixed(1));
  const place = (node, row, size = 1) => {
    node.style.display = row ? "" : "none";
    if (row) node.setAttribute("transform", `translate(${point(row)}) rotate(${row[2].toFixed(1)}) scale(${size})`);
  };
  const line = (rows) => rows.map(point).join(" ");
  let heading = robot[0][2];
  const walk = robot.map(([x, y, to]) => [x, y, (heading += Math.atan2(Math.sin(to - heading), Math.cos(to - heading))) * 180 / Math.PI]);
  const bars = lights.map(([corners, cycle]) => ({ cycle, node: svgElement("polygon", { points: corners.join(" ") }) }));
  const driving = cars.map((track) => ({ ...unpack(track, 3), size: scale, node: svgElement("g", {},
    svgElement("path", { class: "m-car", d: CAR_M, style: "stroke-width:.08" }), svgElement("path", { d: WINDSCREEN_M, fill: "#c9dcea" })) }));
  const walking = people.map((track) => ({ ...unpack(track, 2), node: svgElement("circle", { class: "m-person", r: 3.4 }) }));
  const badges = turns.map((step, turn) => svgElement("g", { transform: `translate(${point(walk[step] ?? walk[0])})` },
    svgElement("circle", { class: "m-asked", r: 7.5 }), svgElement("text", { class: "m-dark", y: 3.5 }, turn + 1)));
  const start = svgElement("path", { class: "m-start", d: "M0 -9L6.75 7.2H-6.75Z" });
  const trail = svgElement("polyline", { class: "m-walked" }), ring = svgElement("circle", { class: "m-asked", r: 7 });
  const body = svgElement("g", {}, svgElement("path", { class: "m-sight", d: "M0 0L-9.4 -14.1A17 17 0 0 1 9.4 -14.1Z" }),
    svgElement("circle", { class: "m-stop", r: 5 }));
  const soFar = svgElement("g", {}, trail, start, ...badges);
  place(start, walk[0]);
  // An inner <svg> cuts off what leaves the map.
  const layer = svgElement("svg", { width, height }, ...bars.map(({ node }) => node), soFar, ring,
    ...[...driving, ...walking].map(({ node }) => node), body);
  return [layer, (time) => {
    for (const { node, cycle } of bars) node.setAttribute("class", LIGHTS[cycle[Math.floor(clock_s + time) % cycle.length]]);
    for (const { node, rows, first, size } of [...driving, ...walking]) place(node, between(rows, time - first), size);
    const asked = turns.filter((step) => step <= time).length, now = between(walk, time);
    const own = walking.filter(({ number }) => number === speakers[asked]);
    place(ring, own.map(({ rows, first }) => between(rows, time - first)).find(Boolean));
    badges.forEach((badge, turn) => { badge.style.display = turn < asked ? "" : "none"; });
    trail.setAttribute("points", line([...walk.slice(0, Math.floor(time) + 1), now]));
    // At the end, the map's own drawing of the walk takes over.
    soFar.style.display = time < walk.length - 1 ? "" : "none";
    place(body, time < walk.length - 1 && now);
  }];
}

function clockText(seconds) {
  return [Math.floor(seconds / 3600) % 24, Math.floor(seconds / 60) % 60, Math.floor(seconds) % 60]
    .map((part) => `${part}`.padStart(2, "0")).join(":");
}

// Puts the controls under the map. Whatever in `talk` has a `data-step` shows from that step on.
function animate({ animation, dialog }, figure, talk, startAt) {
  const last = animation.robot.length - 1, turns = dialog.map(([, , step]) => step);
  const [layer, showLife] = drawLife(animation, turns), still = figure.querySelector("[data-layer=walk]");
  still.before(layer);
  const button = element("button", "play"), clock = element("span", "clock"), speed = element("button", "save");
  const slider = Object.assign(element("input"), { type: "range", min: 0, max: last, step: 1, ariaLabel: "Step" });
  const ticks = turns.map((step) => Object.assign(element("i"), { style: `left:${100 * step / Math.max(last, 1)}%` }));
  let time, request = null;
  const show = (to) => {
    slider.value = time = Math.max(0, Math.min(to, last));
    showLife(time);
    still.style.display = time < last ? "none" : "";
    for (const said of talk?.querySelectorAll("[data-step]") ?? []) {
      const isNew = said.hidden && +said.dataset.step <= time;
      said.hidden = +said.dataset.step > time;
      if (isNew) talk.scrollTop = talk.scrollHeight;
    }
    clock.textContent = `step ${Math.floor(time)} of ${last} · ${clockText(animation.clock_s + time)} · ${animation.weather}`;
  };
  playback.stop = () => {
    request = cancelAnimationFrame(request);
    button.textContent = "Play";
  };
  playback.seek = (step) => { playback.stop(); show(step); };
  button.onclick = () => {
    if (request) return playback.stop();
    if (time === last) show(0);
    button.textContent = "Pause";
    let before;
    request = requestAnimationFrame(function advance(now) {
      show(time + Math.min(now - (before ?? now), 200) / 1000 * playback.speed);
      before = now;
      if (time < last) request = requestAnimationFrame(advance); else playback.stop();
    });
  };
  slider.oninput = () => playback.seek(+slider.value);
  speed.textContent = `${playback.speed}×`;
  speed.title = "Speed";
  speed.onclick = () => {
    playback.speed = SPEEDS[(SPEEDS.indexOf(playback.speed) + 1) % SPEEDS.length];
    speed.textContent = `${playback.speed}×`;
  };
  const key = (className, words) => element("span", "", element("i", className), words);
  figure.prepend(element("div", "player", button, element("div", "scrubber", slider, element("div", "", ...ticks)), clock, speed));
  figure.append(element("div", "cast", key("robot", "robot"), key("person", "person"), key("person asked", "last one asked"),
    key("car", "car"), animation.lights.length && key("light", "traffic lights")));
  playback.seek(startAt ?? last);
}

// In a town the first directions are a passer-by's too.
function showStreetDialog({ directions, dialog, donor }) {
  if (!directions && !dialog.length) return null;
  const turn = (step, ...parts) => {
    const made = element("div", "turn", ...parts);
    made.dataset.step = step;
    return made;
  };
  return element("div", "dialog", element("h3", "", "Dialog"),
    donor && element("small", "", `The answers are those of episode ${donor}.`),
    directions && turn(0, element("small", "by-guide", "Passer-by, at the start"), element("p", "answer", directions)),
    ...dialog.map(([question, answer, step], at) => turn(step,
      element("small", "", element("i", "", `${at + 1}`), `Robot, at step ${step}`), question && element("p", "question", question),
      element("small", "by-guide", "Passer-by"), answer && element("p", "answer", answer))));
}

