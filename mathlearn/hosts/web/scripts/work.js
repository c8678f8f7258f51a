// The reader's work as a whole: progress, answers whose cell is gone, and the download.
import { everyAnswer, load, wasVisited } from "./answers.js";
import { lesson, make, say } from "./lesson.js";
import { note } from "./outputs.js";

export function showProgress() {
  for (const place of document.querySelectorAll("[data-progress]")) {
    const name = place.dataset.progress;
    const exercises = lesson.exercises[name] ?? [];
    const passed = exercises.filter((id) => load(name, id)?.passed).length;
    const progress = say("progress", { passed, count: exercises.length });
    place.textContent = wasVisited(name) ? (exercises.length ? progress : say("visited")) : "";
  }
}

// A lesson shows those of its own lost cells, and the front page those of lost lessons.
function earlierAnswers() {
  return everyAnswer().filter(({ lesson: name, cell }) =>
    lesson.name
      ? name === lesson.name && !lesson.cells.some(({ id }) => id === cell)
      : !(name in lesson.exercises),
  );
}

export function showEarlierAnswers() {
  const code = earlierAnswers().map(({ source }) => make("div", { className: "highlight" }, make("pre", {}, source)));
  if (!code.length) return;
  const heading = [make("h2", {}, say("earlier")), make("p", {}, say("earlier_why"))];
  document.querySelector("main").append(make("section", { id: "earlier" }, ...heading, ...code));
}

async function download(cells) {
  const notebook = await (await fetch(lesson.notebook)).json();
  for (const cell of notebook.cells)
    cell.source = cells.find(({ id }) => id === cell.id)?.source ?? cell.source;
  const earlier = earlierAnswers().map(({ source }) => {
    return { cell_type: "code", source, outputs: [], execution_count: null };
  });
  const heading = { cell_type: "markdown", source: `## ${say("earlier")}\n\n${say("earlier_why")}` };
  if (earlier.length)
    notebook.cells.push(...[heading, ...earlier].map((cell, i) => ({ ...cell, id: `earlier-${i}`, metadata: {} })));
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  make("a", { href: URL.createObjectURL(file), download: `${lesson.name}.ipynb` }).click();
}

export function offerDownload(cells) {
  const button = document.getElementById("download");
  const trouble = note("");
  if (!button) return;
  button.hidden = false;
  button.parentNode.after(trouble);
  button.onclick = () =>
    download(cells).then(() => "", () => say("not_downloaded")).then((text) => (trouble.textContent = text));
}
