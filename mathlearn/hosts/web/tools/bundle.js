// node bundle.js SCRIPTS OUT: join the site's scripts and the libraries that they import.
import { build } from "esbuild";
import { readFileSync } from "node:fs";

const [scripts, outdir] = process.argv.slice(2);
const { info } = JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json"));
await build({
  entryPoints: ["page", "editor", "worker"].map((name) => `${scripts}/${name}.js`),
  outdir,
  nodePaths: ["node_modules"],
  external: ["node:*", "ws", "./editor.js"], // Pyodide's imports under Node; the editor comes late
  define: { PYODIDE_INFO: JSON.stringify(info) },
  bundle: true,
  minify: true,
  format: "esm",
  logLevel: "error",
});
