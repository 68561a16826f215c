import { connect } from "./controls";
import { byId, label, make, setText } from "./dom";
import { Player } from "./player";
import { Recording } from "./recording";
import "./style.css";
import { unpack } from "./unpack";

async function start(): Promise<void> {
  const packed = await unpack(byId("recording").textContent);
  const recording = new Recording(packed);

  document.title = `${packed.title} · Wits`;
  byId("title").append(label(packed.title));
  const facts = [...packed.facts, ["sampled every", `${packed.interval} s`] as const];
  const dropped = packed.entered.dropped + packed.inputs.dropped + packed.stops.dropped;
  if (dropped) facts.push(["later events left out", String(dropped)]);
  for (const [name, value] of facts) byId("facts").append(make("li", "", name, label(value)));
  setText(byId("end"), `/ ${recording.end.toFixed(2)} s`);

  connect(new Player(recording, packed.picture), packed.interval);
  setText(byId("notice"), "");
}

start().catch((error: unknown) => {
  setText(byId("notice"), `This report cannot be played: ${String(error)}`);
});
