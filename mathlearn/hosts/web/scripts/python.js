// The page's side of the worker. Without special headers a worker cannot be interrupted, so Stop
// ends it, and a new one repeats every request that the old one had finished.
import { lesson, say } from "./lesson.js";
import { showStatus } from "./status.js";

const PATIENCE_MS = 400; // a request that takes longer shows the Stop button
const finished = new Map(); // in their order
let waiting = [];
let worker, current, timer, failure;

export const listeners = new Map(); // for views that change while another view is being answered

// Resolves with Python's reply and the outputs on the way, or with `stopped`, `crashed` or `failed`.
export function ask(request, { content, remember = false } = {}) {
  if (failure) return Promise.resolve({ failed: true, outputs: [] });
  return new Promise((resolve) => {
    waiting.push({ request, content, remember, resolve, outputs: [] });
    sendNext();
  });
}

// A figure's whole history is not needed, only its last state.
export function rememberState(key, state) {
  finished.delete(key);
  finished.set(key, { request: ["restore", key, ...state] });
}

export function start() {
  if (!window.WebAssembly) return fail(say("old_browser"));
  try {
    worker = window.firstWorker ?? new Worker(...lesson.worker);
  } catch {
    return fail(say("no_worker"));
  }
  window.firstWorker = null;
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = (error) => fail(error.message ?? say("no_worker"));
  const again = [...finished.values()].map((job) => ({ ...job, isRepeat: true }));
  waiting = [{ request: ["start"], isStart: true }, ...again, ...waiting.filter((job) => job.resolve)];
  showStatus(say(finished.size ? "restoring" : "starting"), { progress: null });
  sendNext();
}

function sendNext() {
  if (current || !worker) return;
  clearTimeout(timer);
  current = waiting.shift();
  if (!current) return showStatus("");
  const busy = () => showStatus(say("running"), { stop: () => restart({ stopped: true }) });
  if (!current.isStart) timer = setTimeout(busy, PATIENCE_MS);
  worker.postMessage({ request: current.request, content: current.content });
}

function receive({ progress, output, reply, failed, crashed }) {
  if (progress && !finished.size) {
    const all = progress >= 1;
    showStatus(say(all ? "starting" : "fetching"), { progress: all ? null : progress });
  }
  if (failed) fail(failed.file ? say("not_fetched", failed) : failed.reason);
  if (crashed) restart({ crashed });
  if (output && !current.isRepeat) {
    const parsed = JSON.parse(output);
    if (parsed.kind === "change") listeners.get(parsed.key)?.(parsed);
    else current.outputs.push(parsed);
  }
  if (reply) {
    const { request, content, remember, resolve, outputs } = current;
    if (remember) finished.set(request, { request, content });
    current = null;
    resolve?.({ ...JSON.parse(reply), outputs });
    // After whoever asked has seen the reply, so that one request after another shows no gap.
    setTimeout(sendNext);
  }
}

function restart(why) {
  worker.onmessage = null;
  worker.terminate();
  for (const [key, job] of finished) if (job.request === current.request) finished.delete(key);
  current.resolve?.({ ...why, outputs: current.outputs });
  current = null;
  start();
}

function fail(reason) {
  failure = true;
  clearTimeout(timer);
  worker?.terminate();
  for (const job of [current, ...waiting]) job?.resolve?.({ failed: true, outputs: [] });
  worker = null;
  showStatus(say("failed", { reason }));
}
