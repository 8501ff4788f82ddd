// Usage: bundle.mjs NODE_MODULES STATIC OUTPUT
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [modules, source, outdir] = process.argv.slice(2);
/** @type {typeof import("esbuild")} */
const esbuild = createRequire(import.meta.url)(join(modules, "esbuild"));

/** @type {import("esbuild").BuildOptions} */
const shared = {
  absWorkingDir: source,
  bundle: true,
  minify: true,
  nodePaths: [modules],
  target: ["chrome112", "safari16.4", "firefox115"],
  define: { "process.env.NODE_ENV": '"production"' },
  // Not the checkout's tsconfig.json, which an installed Hexmark lacks.
  tsconfigRaw: {},
  logLevel: "warning",
};

const toolStyles = readdirSync(join(source, "css/tools"))
  .filter((name) => /^[^.].*\.css$/.test(name))
  .map((name) => `tools/${name}`);
// Kept apart, since a site has only the styles of its own tools.
const styles = ["base.css", ...toolStyles, "print.css"];

await Promise.all([
  esbuild.build({
    ...shared,
    outdir,
    format: "esm",
    entryPoints: { app: "js/app.js", worker: "js/worker/main.js", players: "js/players-window.js" },
  }),
  esbuild.build({
    ...shared,
    outdir,
    format: "iife",
    entryPoints: { sw: "js/offline/service-worker.js" },
  }),
  // It must run in a browser that is too old for the rest, to say so.
  esbuild.build({
    ...shared,
    outdir,
    format: "iife",
    target: "es2015",
    entryPoints: { early: "js/early.js" },
  }),
  esbuild.build({
    ...shared,
    outdir,
    external: ["*.woff2"],
    entryPoints: styles.map((name) => `css/${name}`),
  }),
]);
