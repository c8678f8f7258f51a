// The reader's work, in localStorage. docs/web.md gives the format.
// Each cell has a key of its own, so that one tab never overwrites what another saved elsewhere.
const VERSION = 1;
const PREFIX = "mathlearn:answer:";
const unsaved = new Map(); // if storage is blocked or full
const keyOf = (lesson, cell) => `${PREFIX}${lesson}:${cell}`;

function tolerant(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export function load(lesson, cell) {
  const key = keyOf(lesson, cell);
  const answer = unsaved.get(key) ?? tolerant(() => JSON.parse(localStorage.getItem(key)));
  return typeof answer?.source === "string" ? answer : null;
}

export const isEdited = (answer) => Boolean(answer) && answer.source !== answer.original;

// Returns whether the browser took it.
export function save(lesson, cell, changes) {
  const key = keyOf(lesson, cell);
  const answer = { version: VERSION, ...load(lesson, cell), ...changes };
  unsaved.set(key, answer);
  return tolerant(() => (localStorage.setItem(key, JSON.stringify(answer)), unsaved.delete(key)));
}

export function everyAnswer() {
  const keys = (tolerant(() => Object.keys(localStorage)) ?? []).filter((k) => k.startsWith(PREFIX));
  return keys.sort().flatMap((key) => {
    const [, lesson, cell] = key.slice(PREFIX.length).match(/(.*):(.*)/) ?? [];
    const answer = load(lesson, cell);
    return isEdited(answer) ? [{ ...answer, lesson, cell }] : [];
  });
}

export const noteVisit = (lesson) => tolerant(() => localStorage.setItem(`mathlearn:opened:${lesson}`, 1));
export const wasVisited = (lesson) => tolerant(() => localStorage.getItem(`mathlearn:opened:${lesson}`));

// Another tab may save at any time, and a page that was asleep is not told.
export function whenChangedElsewhere(listener) {
  for (const name of ["storage", "pageshow", "visibilitychange"]) addEventListener(name, listener);
}
