// Carries a figure's events to Python (kit/live.py), and puts the answers on the page.
const SVG = "http://www.w3.org/2000/svg";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_PIXELS = 4;
const REACH_PIXELS = 22; // a press this near to a handle takes it: about a fingertip
const PLAY_MS = 120;

// `element` holds the figure's HTML. Every call of `send(events)` must lead to one of `show`.
export function mount(element, send) {
  const all = (selector) => [...element.querySelectorAll(selector)];
  const [picture, words] = all(".mathlearn-picture, .mathlearn-words");
  const inputs = all("input, select");
  const waiting = new Map();
  let busy = false;
  let width, playing, held, aimed;

  // One message is in flight. Of the events that wait for it, the newest of each kind wins.
  function tell(event, kind = event.slice(0, 2).join()) {
    waiting.delete(kind);
    waiting.set(kind, event);
    flush();
  }
  function flush() {
    if (busy || !waiting.size) return;
    busy = true;
    send([...waiting.values()]);
    waiting.clear();
  }

  function show(patch) {
    if (patch.panels) {
      const focused = all("circle").indexOf(document.activeElement);
      picture.innerHTML = patch.panels;
      prepareHandles();
      all("circle")[focused]?.focus();
      words.style.minHeight = "";
    }
    all(".mathlearn-marks").forEach((group, i) => update(group, patch.marks[i]));
    all(".mathlearn-handles").forEach((group, i) => update(group, patch.handles[i]) && prepareHandles());
    update(words, patch.words.map((text) => ["div", {}, text]));
    for (const input of inputs) showState(input, patch.controls[input.dataset.control]);
    const played = patch.controls[playing?.button.dataset.control];
    if (played && played.place === played.last) pause();
    if (!waiting.size) aimed = null;
    busy = false;
    flush();
  }

  function showState(input, { place, last, text }) {
    if (input.type === "text") {
      if (!input.dataset.edited && input.value !== text) input.value = text;
    } else if (!waiting.has(`pick,${input.dataset.control}`)) {
      if (input.type !== "range") input.selectedIndex = place;
      else Object.assign(input, { max: last, value: place, ariaValueText: text });
    }
  }

  // Controls
  function pause() {
    clearInterval(playing?.timer);
    playing?.button.setAttribute("aria-pressed", false);
    playing = null;
  }
  function enter(box) {
    if (!box.dataset.edited) return;
    delete box.dataset.edited;
    tell(["type", box.dataset.control, box.value]);
  }
  element.addEventListener("input", ({ target }) => {
    if (target.type === "text") target.dataset.edited = true;
    else tell(["pick", target.dataset.control, target.selectedIndex ?? target.valueAsNumber]);
  });
  element.addEventListener("focusout", ({ target }) => enter(target));
  element.addEventListener("click", ({ target: button }) => {
    const { event, control } = button.dataset;
    const wasPlaying = playing?.button === button;
    if (event) pause();
    if (event === "reset") tell([event]);
    if (event === "press") tell([event, control]);
    if (event === "play" && !wasPlaying) {
      playing = { button, timer: setInterval(() => tell([event, control]), PLAY_MS) };
      button.setAttribute("aria-pressed", true);
    }
  });

  // Handles
  const centre = (handle) => [handle.cx.baseVal.value, handle.cy.baseVal.value];
  function drag(handle, [x, y]) {
    const panel = all(".mathlearn-handles").indexOf(handle.parentNode);
    const number = [...handle.parentNode.children].indexOf(handle);
    tell(["drag", panel, number, x, y], `drag,${panel},${number}`);
  }
  function pointer(panel, { clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(panel.getScreenCTM().inverse());
    return [x, y];
  }
  // The nearest handle within reach. A panel's only handle can be dragged from anywhere in it.
  function handleAt(event) {
    const panel = event.target.closest(".mathlearn-panel");
    if (!panel) return {};
    const [x, y] = pointer(panel, event);
    const distance = (handle) => Math.hypot(centre(handle)[0] - x, centre(handle)[1] - y);
    const handles = [...panel.querySelectorAll("circle")].sort((a, b) => distance(a) - distance(b));
    const near = handles.length > 0 && distance(handles[0]) < REACH_PIXELS;
    if (!near && handles.length !== 1) return {};
    const [cx, cy] = centre(handles[0]);
    return { panel, near, handle: handles[0], grip: [cx - x, cy - y] };
  }
  function prepareHandles() {
    for (const handle of all("circle")) {
      const first = handle.previousSibling?.dataset.name !== handle.dataset.name;
      handle.setAttribute("tabindex", first ? 0 : -1);
      handle.setAttribute("role", "application");
      const { keys } = handle.ownerSVGElement.dataset;
      handle.setAttribute("aria-label", `${handle.dataset.name}. ${keys}`);
    }
  }
  // A finger on a handle must not scroll the page.
  const holdStill = (event) => handleAt(event.touches[0]).near && event.preventDefault();
  picture.addEventListener("touchstart", holdStill, { passive: false });
  picture.addEventListener("pointerdown", (event) => {
    if (event.button || !(held = handleAt(event)).handle) return;
    picture.setPointerCapture(event.pointerId);
    held.handle.focus({ preventScroll: true });
  });
  picture.addEventListener("mousedown", (event) => held?.handle && event.preventDefault());
  picture.addEventListener("pointermove", (event) => {
    if (!held?.handle?.isConnected) return;
    drag(held.handle, pointer(held.panel, event).map((at, i) => at + held.grip[i]));
  });
  picture.addEventListener("lostpointercapture", () => (held = null));

  element.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (key === "Enter" && target.type === "text") enter(target);
    if (target.tagName !== "circle" || !(key === "Enter" || key in ARROWS)) return;
    event.preventDefault();
    if (key === "Enter") return (target.nextSibling ?? target.parentNode.firstChild).focus();
    const from = aimed?.handle === target ? aimed.at : centre(target);
    const pixels = KEY_PIXELS * (event.shiftKey ? 5 : 1);
    aimed = { handle: target, at: from.map((at, i) => at + pixels * ARROWS[key][i]) };
    drag(target, aimed.at);
  });

  const sizes = new ResizeObserver((entries) => {
    keepKeysInside(element.closest(".mathlearn-figure"));
    for (const { target, contentRect: box } of entries) {
      // The words never give back room, or the page below would jump as they change.
      if (target === words) requestAnimationFrame(() => (words.style.minHeight = `${box.height}px`));
      else if (box.width && Math.round(box.width) !== width)
        tell(["resize", (width = Math.round(box.width))], "resize");
    }
  });
  sizes.observe(picture);
  sizes.observe(words);
  prepareHandles();
  return { show, stop: () => (pause(), sizes.disconnect()) };
}

// Change the elements that are there, which is quicker than parsing new ones and keeps the focus.
function update(group, nodes) {
  let added = false;
  nodes.forEach(([tag, attributes, text], i) => {
    let child = group.children[i];
    if (child?.localName !== tag) {
      const made = document.createElementNS(tag === "div" ? group.namespaceURI : SVG, tag);
      child ? child.replaceWith(made) : group.append(made);
      [child, added] = [made, true];
    }
    for (const name in attributes)
      if (child.getAttribute(name) !== `${attributes[name]}`) child.setAttribute(name, attributes[name]);
    if (child.textContent !== text) child.textContent = text;
  });
  while (group.children.length > nodes.length) group.lastChild.remove();
  return added;
}

// In a notebook x cuts a cell. Only "save" gets out of a figure, and Escape leaves it.
function keepKeysInside(figure) {
  if (!figure || figure.onkeydown) return;
  figure.tabIndex = -1;
  figure.toggleAttribute("data-lm-suppress-shortcuts", true);
  figure.onkeydown = (event) => {
    const saving = (event.ctrlKey || event.metaKey) && event.key === "s";
    figure.toggleAttribute("data-lm-suppress-shortcuts", !saving);
    if (!saving) event.stopPropagation();
    if (event.key === "Escape") figure.parentElement.closest("[tabindex]")?.focus();
  };
}
