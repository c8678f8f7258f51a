// Brings a page to life. The first figure comes first, and all else waits for it.
import { noteVisit, whenChangedElsewhere } from "./answers.js";
import { Cell } from "./cell.js";
import { lesson, say } from "./lesson.js";
import { ask, start } from "./python.js";
import { offerDownload, showEarlierAnswers, showProgress } from "./work.js";

const IDLE_MS = 3000; // a reader's first drag should not compete with fetching the whole course
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const cells = lesson.cells.map((cell, i) => new Cell(cell, i + 1, { run, runBelow }));
const below = (cell) => cells.slice(cell.number);

// One task at a time, in the order of asking.
let turn = Promise.resolve();
function inTurn(task) {
  turn = turn.then(task).catch(reportError).then(showProgress);
}

function runForReader(cell, task) {
  cell.outputs.ariaLive = "polite";
  cell.element.classList.add("waiting");
  inTurn(() => task().finally(() => cell.element.classList.remove("waiting")));
}

// A figure further down that uses the cell's function is drawn again with it.
function run(cell) {
  runForReader(cell, async () => {
    const { functions = [], error } = await cell.run(cell.source);
    for (const later of error ? [] : below(cell)) {
      const words = later.lastFinished.split(/[^\p{L}\p{N}_]+/u);
      const uses = lesson.cells[later.number - 1].figure && functions.some((f) => words.includes(f));
      if (uses && (await later.run(later.lastFinished)).stopped) break;
    }
  });
}

function runBelow(first) {
  runForReader(first, async () => {
    for (const cell of [first, ...below(first)]) {
      const { error, stopped, crashed } = await cell.run(cell.source);
      if (error || stopped || crashed) return cell.outputs.scrollIntoView({ block: "nearest" });
    }
  });
}

async function runByThemselves(chosen) {
  for (const cell of chosen) {
    while (document.querySelector(".mathlearn-figure:active")) await pause(100); // a drag goes first
    await cell.run(cell.lastFinished);
  }
}

function addEditors() {
  const nearing = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes)
        if (isIntersecting) cells.find((cell) => cell.code === target).addEditor();
    },
    { rootMargin: "100%" },
  );
  cells.forEach((cell) => nearing.observe(cell.code));
}

async function saveForOffline() {
  if (cells.length) ask(["fetch_ahead"]); // this page began before the service worker
  if (!navigator.serviceWorker) return;
  await navigator.serviceWorker.register("offline.js");
  await navigator.serviceWorker.ready;
  document.getElementById("offline").textContent = say("offline");
}

if (cells.length) start();
if (lesson.name) noteVisit(lesson.name);
showProgress();
showEarlierAnswers();
offerDownload(cells);
whenChangedElsewhere(() => (cells.forEach((cell) => cell.refresh()), showProgress()));
// For a reader who cannot wait.
for (const cell of cells) cell.code.firstChild.onclick = () => cell.addEditor().then(() => cell.editor.focus());

inTurn(async () => {
  await runByThemselves(cells.filter((cell) => !cell.later));
  await pause(50); // the figure asks for its true width, and is painted
  addEditors();
  await runByThemselves(cells.filter((cell) => cell.later));
  document.body.dataset.ran = "";
  pause(IDLE_MS).then(saveForOffline).catch(() => {}); // the foot of the page then promises nothing
});
