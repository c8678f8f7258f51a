// Watches one cell for redraws, however it is drawn: <img>, <svg> or <canvas>.
const FIGURE = "img, svg, canvas";
const pause = () => new Promise((done) => setTimeout(done, 20));

window.watch = (handle) => {
  const cell = handle.closest(".jp-Cell-outputArea");
  const probe = (window.probe = { cell, input: 0, last: 0, frames: 0, sent: 0, blank: 0 });
  let dirty = false;
  let live = true;
  probe.touch = () => ((dirty = true), (probe.last = performance.now()));

  const changes = new MutationObserver((records) => {
    for (const { target, addedNodes } of records) {
      const element = target.nodeType === 1 ? target : target.parentElement;
      const added = [...addedNodes].some((n) => n.matches?.(FIGURE) || n.querySelector?.(FIGURE));
      if (added || element?.closest("svg")) probe.touch();
    }
  });
  changes.observe(cell, { subtree: true, childList: true, attributes: true, characterData: true });
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  cell.addEventListener("load", probe.touch, options);
  window.addEventListener("keydown", (event) => (probe.input = event.timeStamp), options);
  probe.stop = () => ((live = false), changes.disconnect(), listening.abort());

  const everyFrame = () => {
    probe.frames += dirty;
    dirty = false;
    const parts = [...cell.querySelectorAll(FIGURE)];
    probe.blank += !parts.some((part) => part.getBoundingClientRect().height > 100);
    if (live) requestAnimationFrame(everyFrame);
  };
  everyFrame();
};

// Milliseconds from the last key press to the last redraw that it caused.
window.settled = async (quiet) => {
  const { probe } = window;
  const redrawn = () => probe.last > probe.input;
  while (redrawn() ? performance.now() - probe.last < quiet : performance.now() - probe.input < 2000)
    await pause();
  return redrawn() ? probe.last - probe.input : null;
};

const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  if (window.probe) window.probe.sent++;
  return send.call(this, data);
};
for (const name of ["drawImage", "putImageData", "stroke", "fill", "fillRect"]) {
  const original = CanvasRenderingContext2D.prototype[name];
  CanvasRenderingContext2D.prototype[name] = function (...given) {
    if (window.probe?.cell.contains(this.canvas)) window.probe.touch();
    return original.apply(this, given);
  };
}
