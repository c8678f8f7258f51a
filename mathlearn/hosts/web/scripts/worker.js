// Starts Pyodide away from the page, and passes it the page's requests one at a time.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

const given = JSON.parse(self.name);
const EMPTY_ZIP = "data:;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA=="; // the library is in the packs
const fetchFile = fetch.bind(self);
const fetched = new Map();
let bytesSoFar = 0;

async function unzipped(address) {
  const response = await fetchFile(address).catch(() => null);
  if (!response?.ok) throw Object.assign(new Error(), { file: address });
  const counter = new TransformStream({
    transform(chunk, onwards) {
      postMessage({ progress: (bytesSoFar += chunk.length) / given.bytes });
      onwards.enqueue(chunk);
    },
  });
  const bytes = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
}

// The format is that of `pack` in command/runtime.py.
function unpack(FS, bytes) {
  let at = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  for (const [path, size] of Object.entries(sizes)) {
    FS.mkdirTree(`/${path}`.replace(/[^/]*$/, ""));
    FS.writeFile(`/${path}`, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

// An import cannot be left waiting for a promise.
function fetchNow(name) {
  if (fetched.has(name)) return fetched.get(name);
  const request = new XMLHttpRequest();
  request.open("GET", `${name}.pack`, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${name}.pack: ${request.status}`);
  fetched.set(name, request.response);
  return request.response;
}

async function fetchAhead(names) {
  for (const name of new Set(names)) {
    if (fetched.has(name)) continue;
    const response = await fetchFile(`${name}.pack`);
    if (response.ok) fetched.set(name, await response.arrayBuffer());
  }
}

async function start() {
  const wasm = unzipped("python.pack");
  const packs = ["start.pack", given.data].map(async (address) => {
    return new Uint8Array(await (await unzipped(address)).arrayBuffer());
  });
  // Pyodide has no setting for its own binary. Ours is gzipped, and needs no type from the host.
  self.fetch = (address) => (`${address}`.endsWith("pyodide.asm.wasm") ? wasm : fetchFile(address));
  // If that binary fails, Pyodide only warns, and then waits for ever.
  const failure = new Promise((_, fail) => (console.warn = (why) => why instanceof Error && fail(why)));
  const loading = loadPyodide({
    createPyodideModule,
    indexURL: new URL(".", location).href,
    stdLibURL: EMPTY_ZIP,
    env: { PYTHONPATH: `/lib/python${PYODIDE_INFO.python.match(/\d+\.\d+/)}` },
    lockFileContents: { info: PYODIDE_INFO, packages: {} },
    async fsInit(FS) {
      for (const pack of packs) unpack(FS, await pack);
    },
  });
  const [pyodide] = await Promise.race([failure, Promise.all([loading, wasm, ...packs])]);
  const { FS } = pyodide;
  FS.mkdirTree(given.folder);
  FS.chdir(given.folder);
  const homes = JSON.parse(FS.readFile("/packs.json", { encoding: "utf8" }));
  const answer = pyodide.pyimport("mathlearn.hosts.web.start").start(homes, given.language, {
    fetchNow,
    unpack: (bytes) => unpack(FS, bytes.toJs()),
    send: (output) => postMessage({ output }),
  });
  return { answer, packs: Object.values(homes) };
}

const started = start();
started.catch(() => {}); // the first request will hear of it

onmessage = async ({ data: { request, content } }) => {
  let python;
  try {
    python = await started;
  } catch (error) {
    return postMessage({ failed: { file: error.file, reason: `${error.message ?? error}` } });
  }
  try {
    if (request[0] === "fetch_ahead") fetchAhead(python.packs).catch(() => {});
    const forPython = !["start", "fetch_ahead"].includes(request[0]);
    postMessage({ reply: forPython ? python.answer(JSON.stringify(request), content) : "{}" });
  } catch (error) {
    postMessage({ crashed: `${error.message ?? error}`.trim().split("\n").pop() });
  }
};
