// What the export wrote about this page, and two helpers that every script uses.
export const lesson = JSON.parse(document.getElementById("lesson").textContent);

export function say(name, values = {}) {
  return lesson.words[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
