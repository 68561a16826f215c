import { byId, find, setText } from "./dom";
import type { Player } from "./player";

/** Connects the buttons, the keyboard and the address to the player, and starts it. */
export function connect(player: Player, interval: number): void {
  const { map, recording } = player;
  const scrubber = find("scrubber", HTMLInputElement);
  const speed = find("speed", HTMLSelectElement);
  const help = find("help", HTMLDialogElement);

  const buttons: Record<string, () => void> = {
    play: () => player.toggle(),
    previous: () => player.skip(-1),
    next: () => player.skip(1),
    "zoom-in": () => map.move((camera) => camera.zoom(1.5)),
    "zoom-out": () => map.move((camera) => camera.zoom(1 / 1.5)),
    fit: () => {
      find("follow", HTMLInputElement).checked = false;
      map.fit();
    },
    close: () => player.select(undefined),
    keys: () => help.showModal(),
  };
  for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
  document.addEventListener("change", () => player.redraw());
  // After a click with the mouse, Space should still play and pause.
  document.addEventListener("click", ({ detail }) => {
    const focused = document.activeElement;
    if (detail > 0 && focused instanceof HTMLElement && focused !== speed) focused.blur();
  });

  scrubber.min = String(recording.start);
  scrubber.max = String(recording.end);
  scrubber.addEventListener("input", () => player.pauseAt(scrubber.valueAsNumber));
  scrubber.addEventListener("pointermove", ({ clientX }) => {
    const offset = clientX - byId("marks").getBoundingClientRect().left;
    setText(byId("tip"), player.timeline.describe(offset));
    byId("tip").style.left = `${offset}px`;
  });

  const click = (id: string) => () => byId(id).click();
  const pan = (right: number, down: number) => () => map.move((camera) => camera.pan(right, down));
  const changeSpeed = (by: number) => () => {
    speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1);
  };
  // Frames are timed in milliseconds, and a sum of floats could fall just short of one.
  const step = (by: number) => () => player.pauseAt(Math.round((player.time + by) * 1000) / 1000);
  const keys: Partial<Record<string, () => void>> = {
    " ": click("play"),
    arrowleft: () => player.seek(player.time - 1),
    arrowright: () => player.seek(player.time + 1),
    ",": step(-interval),
    ".": step(interval),
    home: () => player.seek(recording.start),
    end: () => player.seek(recording.end),
    arrowup: changeSpeed(1),
    arrowdown: changeSpeed(-1),
    p: click("previous"),
    n: click("next"),
    "[": () => player.cycle(-1),
    "]": () => player.cycle(1),
    escape: click("close"),
    f: click("follow"),
    w: pan(0, 60),
    a: pan(60, 0),
    s: pan(0, -60),
    d: pan(-60, 0),
    "+": click("zoom-in"),
    "=": click("zoom-in"),
    "-": click("zoom-out"),
    "0": click("fit"),
    r: click("routes"),
    v: click("sight"),
    "?": click("keys"),
  };
  document.addEventListener("keydown", (event) => {
    const action = keys[event.key.toLowerCase()];
    // Many layouts need AltGr, which also reports Ctrl and Alt, for the brackets.
    const held = (event.ctrlKey || event.metaKey || event.altKey) && !"[]".includes(event.key);
    const pressing =
      event.key === " " && document.activeElement?.matches("button, [type=checkbox]");
    const sliding = event.key.startsWith("Arrow") && document.activeElement?.id === "ceiling";
    if (!action || sliding || held || event.metaKey || pressing || help.open) return;
    event.preventDefault();
    action();
  });

  const readAddress = () => {
    const time = parseFloat(new URLSearchParams(location.hash.slice(1)).get("t") ?? "");
    if (Number.isFinite(time)) player.pauseAt(time);
    return Number.isFinite(time);
  };
  addEventListener("hashchange", readAddress);
  byId("link").addEventListener(
    "click",
    () => (location.hash = `t=${Number(player.time.toFixed(3))}`),
  );
  if (!readAddress() && !matchMedia("(prefers-reduced-motion)").matches) player.toggle();
}
