// The module as a user gets it: packed, and installed into an empty folder.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

export const root = join(import.meta.dirname, "../../..");
export const project = mkdtempSync(join(tmpdir(), "sunfit-package-"));
export const installed = join(project, "node_modules/sunfit");
after(() => rmSync(project, { recursive: true }));

const npm = (cwd, ...words) => execFileSync("npm", [...words, "--silent", "--offline"], { cwd, encoding: "utf8" });
const tarball = npm(join(root, "build/web-package"), "pack", "--pack-destination", project).trim();
writeFileSync(join(project, "package.json"), '{ "type": "module" }');
npm(project, "install", "--no-audit", "--no-fund", `./${tarball}`);
