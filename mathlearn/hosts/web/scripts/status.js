// The strip at the foot of the window.
const strip = document.getElementById("status");
const [words, bar, button] = strip.children;

// A progress of null is a bar with no measure.
export function showStatus(text, { progress, stop } = {}) {
  if (strip.hidden && !text) return;
  strip.hidden = !text;
  if (words.textContent !== text) words.textContent = text;
  bar.hidden = progress === undefined;
  if (progress) bar.value = progress;
  else bar.removeAttribute("value");
  button.hidden = !stop;
  button.onclick = stop;
}
