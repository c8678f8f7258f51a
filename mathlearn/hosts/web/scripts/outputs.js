// Puts Python's outputs on the page, and joins figures and forms to it.
import { mount } from "../../figure.js";
import { mountForm } from "../../form.js";
import { make, say } from "./lesson.js";
import { ask, listeners, rememberState } from "./python.js";

export const note = (text) => make("p", { className: "notice" }, text);

export function interruption({ stopped, crashed }) {
  if (stopped || crashed) return note(stopped ? say("stopped") : say("crashed", { reason: crashed }));
}

function figure({ key, html }) {
  const element = make("div", { className: "mathlearn-figure", innerHTML: html });
  let last;
  const view = mount(element, async (events) => {
    const reply = await ask(["move", key, events]);
    if (reply.patch) rememberState(key, reply.state);
    if (reply.patch) last = { ...reply.patch, panels: null };
    const words = [interruption(reply)?.textContent ?? ""];
    if (last) view.show(reply.patch ?? { ...last, words });
    element.dataset.live = "";
  });
  element.stop = view.stop;
  return element;
}

function form({ key, html }) {
  const element = make("div");
  const show = mountForm(element, async (event, content) => {
    const reply = await ask(["fill_in", key, event], { content, remember: true });
    show((html = reply.html ?? html));
  });
  show(html);
  return element;
}

function follower(output) {
  const element = make("div");
  const show = ({ html, figure: drawn }) =>
    replace(element, [make("div", { innerHTML: html }), ...(drawn ? [figure(drawn)] : [])]);
  listeners.set(output.key, show);
  show(output);
  return element;
}

const WRITERS = {
  figure,
  form,
  follower,
  text: ({ text }) => make("pre", { className: "output" }, text),
  error: ({ text }) => make("pre", { className: "output error" }, text),
  html: ({ html }) => make("div", { className: "feedback", innerHTML: html }),
  too_long: () => note(say("too_long")),
};

export function elementsFor(outputs) {
  const joined = [];
  for (const output of outputs) {
    const last = joined.at(-1);
    if (output.kind === "text" && last?.kind === "text") last.text += output.text;
    else joined.push(output);
  }
  return joined.map((output) => WRITERS[output.kind](output));
}

export function replace(place, elements) {
  place.querySelectorAll(".mathlearn-figure").forEach((old) => old.stop());
  place.replaceChildren(...elements);
}
