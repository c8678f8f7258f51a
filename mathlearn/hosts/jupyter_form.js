// Joins form.js to a Jupyter widget.
export default {
  render({ model, el }) {
    el.dataset.lmSuppressShortcuts = "true";
    const show = mountForm(el, (event, file) => model.send(event, undefined, file ? [file] : []));
    // `answered` changes even when the HTML does not.
    model.on("change:answered", () => show(model.get("html")));
    show(model.get("html"));
  },
};
