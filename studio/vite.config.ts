import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** Folds the bundle into one page, whose policy allows that script and that style and no more. */
function onePage(template: string, fileName: string): Plugin {
  return {
    name: "one-page",
    enforce: "post",
    generateBundle(_, bundle) {
      const parts = new Map<string, string>();
      for (const [name, file] of Object.entries(bundle)) {
        const [key, text] =
          file.type === "chunk" ? ["SCRIPT", file.code] : ["STYLE", file.source.toString()];
        parts.set(key, text);
        parts.set(`${key}_HASH`, createHash("sha256").update(text).digest("base64"));
        Reflect.deleteProperty(bundle, name);
      }
      const page = readFileSync(template, "utf8");
      const source = page.replace(/@(\w+)@/g, (whole, key: string) => parts.get(key) ?? whole);
      this.emitFile({ type: "asset", fileName, source });
    },
  };
}

export default defineConfig({
  plugins: [onePage("src/report/page.html", "report.html")],
  build: {
    outDir: "../crates/wits-cli/assets",
    emptyOutDir: false,
    lib: { entry: "src/report/main.ts", formats: ["iife"], name: "report" },
  },
});
