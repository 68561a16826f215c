import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

/** The system's Chromium: the one that `CHROMIUM` names, or the one on the path. */
export function launch(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath =
    process.env.CHROMIUM ?? folders.map((folder) => join(folder, "chromium")).find(existsSync);
  if (!executablePath) throw new Error("install chromium, or set CHROMIUM to a browser's path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Has the command's own code write the test pages into a folder. */
export function writePages(folder: string): void {
  // With --workspace the features are those of `cargo test --workspace`, so nothing is rebuilt.
  const test = [
    "test",
    "--quiet",
    "--workspace",
    "--bin",
    "wits",
    "--",
    "--ignored",
    "write_pages",
  ];
  execFileSync("cargo", test, { cwd: "..", env: { ...process.env, WITS_PAGES: folder } });
}
