// Usage: bundle.mjs NODE_MODULES STATIC OUTPUT STYLESHEET...
import { createRequire } from "node:module";
import { basename, join } from "node:path";

const [modules, source, outdir, ...sheets] = process.argv.slice(2);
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

// Each game's and tool's are kept apart, since a site has only those of its own.
const styles = [
  ...["base", "print"].map((name) => ({ in: `css/${name}.css`, out: name })),
  ...sheets.map((path) => ({
    in: path,
    out: `features/${basename(join(path, "../.."))}-${basename(path, ".css")}`,
  })),
];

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
    entryPoints: styles,
  }),
]);
