// Joins figure.js to a Jupyter widget. A message with no events asks for a new still.
const PAUSE_MS = 1000;

export default {
  render({ model, el }) {
    el.classList.add("mathlearn-parts");
    el.innerHTML = model.get("html");
    const figure = mount(el, (events) => model.send({ events }));
    let timer;
    const askForStill = () => {
      clearTimeout(timer);
      // A still takes a moment to draw, so never while something is held.
      if (el.parentElement?.matches(":active")) timer = setTimeout(askForStill, PAUSE_MS);
      else model.send({ events: [] });
    };
    model.on("msg:custom", (patch) => {
      figure.show(patch);
      clearTimeout(timer);
      timer = setTimeout(askForStill, PAUSE_MS);
    });
    return () => (clearTimeout(timer), figure.stop());
  },
};
