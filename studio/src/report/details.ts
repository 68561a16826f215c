import { byId, make, setText, swatch } from "./dom";
import { countUpTo, type Happening, timeOf } from "./recording";
import type { Pose } from "./track";

/** A long history shows only this many lines on each side of the present. */
const REACH = 100;
const PREFIXES: Partial<Record<Happening["kind"], string>> = {
  input: "input: ",
  stop: "stopped: ",
};

const degrees = (radians: number) => Math.round((radians * 180) / Math.PI);

function routeLength({ x, z, route }: Pose): number {
  let length = 0;
  for (let index = 0; index < route.length; index += 3) {
    const [nextX, nextZ] = [route[index] ?? x, route[index + 2] ?? z];
    length += Math.hypot(nextX - x, nextZ - z);
    [x, z] = [nextX, nextZ];
  }
  return length;
}

const FIELDS: [string, (pose: Pose) => string][] = [
  ["Group", (pose) => pose.group],
  ["State", ({ look }) => [look.state.name, look.activity].filter(Boolean).join(" › ")],
  ["Position", ({ x, y, z }) => [x, y, z].map((value) => value.toFixed(2)).join(", ")],
  [
    "Motion",
    (pose) => `${pose.speed.toFixed(1)} m/s, facing ${(degrees(pose.heading) + 720) % 360}°`,
  ],
  ["Route", (pose) => (pose.route.length ? `${routeLength(pose).toFixed(1)} m to go` : "none")],
  ["Sight", (pose) => (pose.range ? `${pose.range} m, ${degrees(pose.cone)}°` : "none")],
];

/** The panel about the chosen character. */
export class Details {
  private readonly fields = FIELDS.map(([name, read]) => ({ name, read, cell: make("dd", "") }));
  private history: Happening[] = [];
  private past = -1;

  constructor(private readonly seek: (time: number) => void) {
    for (const { name, cell } of this.fields) byId("fields").append(make("dt", "", name), cell);
  }

  show(id: string | undefined, history: Happening[]): void {
    byId("details").hidden = id === undefined;
    byId("hint").hidden = id !== undefined;
    setText(byId("who"), `Character ${id ?? ""}`);
    this.history = history;
    this.past = -1;
  }

  update(pose: Pose | undefined, stopReason: string | undefined, time: number): void {
    for (const { read, cell } of this.fields) setText(cell, pose ? read(pose) : "–");
    const stopped = stopReason === undefined ? "" : `Its brain has stopped: ${stopReason}`;
    setText(byId("warning"), pose ? stopped : "Not in the world at this time.");
    const past = countUpTo(this.history, time, timeOf);
    if (past !== this.past) this.list(past);
  }

  private list(past: number): void {
    this.past = past;
    const list = byId("history");
    const first = Math.max(past - REACH, 0);
    const rows = this.history.slice(first, past + REACH).map((event, index) => {
      const text = make("span", "text", (PREFIXES[event.kind] ?? "") + event.text);
      const time = make("time", "", event.time.toFixed(2));
      const row = make("button", `row ${event.kind}`, time, swatch(event.colour), text);
      row.classList.toggle("none", first + index >= past);
      row.addEventListener("click", () => this.seek(event.time));
      return row;
    });
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...rows);
    const current = rows[past - 1 - first];
    if (!current) return;
    current.ariaCurrent = "true";
    if (hadFocus) current.focus({ preventScroll: true });
    const top = current.offsetTop - list.scrollTop;
    if (top < 0 || top + current.offsetHeight > list.clientHeight) {
      list.scrollTop = current.offsetTop - list.clientHeight / 2;
    }
  }
}
