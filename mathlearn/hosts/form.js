// Shows the HTML of lesson 12's form, and sends the event that each of its controls carries.
export function mountForm(element, send) {
  let left; // the place of the control last used, for when it has gone from the next HTML
  const controls = () => [...element.querySelectorAll("[data-event]")];

  async function use(control) {
    const event = JSON.parse(control.dataset.event);
    const [file] = control.files ?? [];
    if (control.files && !file) return;
    left = controls().indexOf(control);
    element.setAttribute("aria-busy", "true");
    if (file) {
      // Only the browser can stop a message that is too large from being sent.
      const fits = file.size <= Number(control.dataset.mostBytes);
      send({ ...event, name: file.name, fits }, fits ? await file.arrayBuffer() : undefined);
    } else {
      send({ ...event, value: control.type === "checkbox" ? control.checked : control.value });
    }
  }

  element.addEventListener("click", ({ target }) => target.matches("button") && use(target));
  element.addEventListener("change", ({ target }) => target.type !== "text" && use(target));
  element.addEventListener("keydown", (key) => {
    // Enter, not a change of text: the same path may now lead to a mended file.
    if (key.key === "Enter" && key.target.type === "text" && !key.isComposing) use(key.target);
    // The page's own keys, such as D D to delete the cell, are not for a control.
    if (key.key !== "Escape" && !key.ctrlKey && !key.metaKey) key.stopPropagation();
  });

  return function show(html) {
    const focused = element.contains(document.activeElement) && document.activeElement;
    const scrolled = element.querySelector(".rows")?.scrollLeft ?? 0;
    element.innerHTML = html;
    element.removeAttribute("aria-busy");
    element.querySelector(".rows")?.scrollTo(scrolled, 0);
    if (!focused) return;
    const same = controls().find((each) => each.dataset.event === focused.dataset.event);
    (same ?? controls()[left] ?? controls().at(-1)).focus({ preventScroll: true });
  };
}
