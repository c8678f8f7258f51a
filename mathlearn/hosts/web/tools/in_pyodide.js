// node in_pyodide.js FOLDER CODE: run Python code in Pyodide, with FOLDER mounted at /build.
import { loadPyodide } from "pyodide";

const [folder, code] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", folder);
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(error.message); // uncaught, Node would print all of Pyodide's minified source
  process.exitCode = 1;
}
