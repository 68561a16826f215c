/** Words whose colour a viewer can guess. Each colour goes to the first name that matches. */
const CUSTOMARY: [RegExp, string][] = [
  [/\b(dead|die)\b/i, "#7c8698"],
  [/strike|attack/i, "#ff4757"],
  [/stun/i, "#c08cff"],
  [/wind.?up/i, "#ffe85c"],
  [/chase|pursue|follow/i, "#ff9440"],
  [/patrol/i, "#58a6ff"],
  [/wander/i, "#4ade80"],
];

const OTHERS = ["#d9c3a0", "#5eead4", "#f9a8d4", "#c5e063", "#9aa5ff", "#e066d8", "#b7e4ff"];

/** Hands out colours, never the same one twice. */
export class Palette {
  private readonly customary = [...CUSTOMARY];
  private others = 0;

  take(name: string): string {
    const index = this.customary.findIndex(([words]) => words.test(name));
    const match = index < 0 ? undefined : this.customary.splice(index, 1)[0];
    if (match) return match[1];
    const number = this.others++;
    // Steps of the golden angle keep hues apart however many are needed.
    return OTHERS[number] ?? `hsl(${(number * 137.508) % 360} 65% ${number % 2 ? 58 : 74}%)`;
  }
}
