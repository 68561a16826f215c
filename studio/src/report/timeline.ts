import { prepare } from "../map/view";
import { byId, find } from "./dom";
import type { Happening, Recording } from "./recording";

const HEIGHT = 52;
const BAR = { top: 27, height: 6 };

/** The first of 1, 2 and 5 times a power of ten that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** What lies behind the scrubber: a ruler, marks for events, and the chosen character's doings. */
export class Timeline {
  private readonly canvas = find("marks", HTMLCanvasElement);
  private marks: Happening[] = [];
  private history: Happening[] = [];

  constructor(private readonly recording: Recording) {
    new ResizeObserver(() => this.paint()).observe(byId("timeline"));
  }

  show(marks: Happening[], history: Happening[]): void {
    this.marks = marks;
    this.history = history;
    this.paint();
  }

  private paint(): void {
    const { start, end } = this.recording;
    const width = this.canvas.clientWidth;
    const context = prepare(this.canvas, width, HEIGHT);
    const left = (time: number) => ((time - start) / (end - start || 1)) * width;

    context.fillStyle = "#2b3342";
    context.fillRect(0, BAR.top, width, BAR.height);
    const changes = this.history.filter(({ kind }) => kind !== "input" && kind !== "stop");
    changes.forEach(({ time, colour }, index) => {
      context.fillStyle = colour;
      context.fillRect(
        left(time),
        BAR.top,
        left(changes[index + 1]?.time ?? end) - left(time),
        BAR.height,
      );
    });

    context.fillStyle = "#8792a6";
    context.font = "10px system-ui, sans-serif";
    const step = roundStep(Math.max(((end - start) * 70) / (width || 1), 0.01));
    for (let index = Math.ceil(start / step); index * step <= end; index++) {
      const x = left(index * step);
      context.textAlign = x < 15 ? "left" : x > width - 15 ? "right" : "center";
      context.fillRect(Math.min(x, width - 1), BAR.top + BAR.height, 1, 4);
      context.fillText(`${Number((index * step).toFixed(2))} s`, x, HEIGHT - 3);
    }

    // Entries that share a place stack up into a histogram; rarer colours are drawn on top.
    const stacks = new Map<string, Map<number, number>>();
    for (const { time, colour } of this.marks.filter(({ kind }) => kind === "state")) {
      const stack = stacks.get(colour) ?? new Map<number, number>();
      const x = Math.min(Math.floor(left(time) / 3) * 3, width - 2);
      stacks.set(colour, stack.set(x, (stack.get(x) ?? 0) + 1));
    }
    for (const [colour, stack] of [...stacks].sort((a, b) => b[1].size - a[1].size)) {
      const most = Math.max(...stack.values());
      context.fillStyle = colour;
      for (const [x, count] of stack) {
        const height = 2 + (12 * count) / most;
        context.fillRect(x, BAR.top - 2 - height, 2, height);
      }
    }
    for (const kind of ["input", "stop"]) {
      for (const { time, colour } of this.marks.filter((mark) => mark.kind === kind)) {
        context.fillStyle = colour;
        context.beginPath();
        context.moveTo(left(time) - 4, 2);
        context.lineTo(left(time) + 4, 2);
        context.lineTo(left(time), 9);
        context.fill();
      }
    }
  }

  /** The events near a place on the scrubber, in words. */
  describe(offset: number): string {
    const { start, end } = this.recording;
    const perPixel = (end - start) / this.canvas.clientWidth;
    const near = this.marks.filter(
      ({ time }) => Math.abs(time - start - offset * perPixel) <= 4 * perPixel,
    );
    near.sort((a, b) => Number(a.kind === "state") - Number(b.kind === "state"));
    const lines = near
      .slice(0, 6)
      .map((mark) => `${mark.time.toFixed(2)} s  ${mark.character ?? "world"}  ${mark.text}`);
    return [...lines, ...(near.length > 6 ? [`and ${near.length - 6} more`] : [])].join("\n");
  }
}
