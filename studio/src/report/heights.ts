import { heightColour } from "../map/mesh";
import type { MapView } from "../map/view";
import { byId, find, setText } from "./dom";

/** On a level with floors, a slider that cuts away whatever is higher. Its track is the key. */
export function connectHeights(map: MapView): void {
  if (!map.ground.heights) return;
  const [low, high] = map.ground.heights;
  const slider = find("ceiling", HTMLInputElement);
  const colours = [0, 0.25, 0.5, 0.75, 1].map(heightColour);
  slider.style.background = `linear-gradient(to right, ${colours.join()})`;
  const read = () => {
    const ceiling = low + (high - low) * slider.valueAsNumber;
    setText(byId("ceiling-text"), `Up to ${ceiling.toFixed(1)} m`);
    map.cutAbove(ceiling);
  };
  slider.addEventListener("input", read);
  byId("heights").hidden = false;
  read();
}
