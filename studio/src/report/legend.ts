import { traceShape } from "../map/figures";
import { prepare } from "../map/view";
import { byId, label, make, setText, swatch } from "./dom";
import type { Look, State } from "./looks";
import { countUpTo, type Recording } from "./recording";
import type { Pose } from "./track";

/** What a row counts: a state, an activity, or a group by its name. */
type Subject = State | Look | string;

const subjectsOf = (pose: Pose): Subject[] => [pose.look.state, pose.look, pose.group];

/** The key to colours and shapes, with live counts. A click on a row picks out its characters. */
export class Legend {
  private readonly rows = new Map<Subject, { button: HTMLElement; count: HTMLElement }>();
  private readonly entries = new Map<State, HTMLElement>();
  private focus?: Subject;

  constructor(
    recording: Recording,
    private readonly changed: () => void,
  ) {
    for (const state of recording.looks.states.values()) {
      const looks = [...state.looks.values()];
      const divided = looks.some((look) => look.activity);
      const entries = make("small", "entries");
      this.entries.set(state, entries);
      const key = swatch(state.colour);
      key.classList.toggle("divided", divided);
      this.addRow("states", state, "state", key, label(state.name), entries);
      for (const look of divided ? looks : []) {
        const name = label(look.activity || "no activity");
        this.addRow("states", look, "activity", swatch(look.colour), name);
      }
    }
    for (const [name, shape] of recording.groups) {
      const icon = make("canvas", "shape");
      const context = prepare(icon, 16, 16);
      traceShape(context, shape, 8, 8, 5);
      context.fillStyle = "#c4ccda";
      context.fill();
      this.addRow("groups", name, "group", icon, label(name));
    }
  }

  /** Whether the viewer picked a row that this character is not in. */
  fades(pose: Pose): boolean {
    return this.focus !== undefined && !subjectsOf(pose).includes(this.focus);
  }

  update(poses: Pose[], time: number): void {
    const counts = new Map<Subject, number>();
    for (const subject of poses.flatMap(subjectsOf)) {
      counts.set(subject, (counts.get(subject) ?? 0) + 1);
    }
    for (const [subject, { button, count }] of this.rows) {
      setText(count, String(counts.get(subject) ?? 0));
      button.classList.toggle("none", !counts.has(subject));
      button.ariaPressed = String(subject === this.focus);
    }
    for (const [state, element] of this.entries) {
      const entries = countUpTo(state.entries, time, Number);
      setText(element, entries ? `entered ${entries}×` : "");
    }
  }

  private addRow(list: string, subject: Subject, kind: string, ...parts: Node[]): void {
    const count = make("b", "count");
    const button = make("button", `row ${kind}`, ...parts, count);
    button.addEventListener("click", () => {
      this.focus = this.focus === subject ? undefined : subject;
      this.changed();
    });
    this.rows.set(subject, { button, count });
    byId(list).append(button);
  }
}
