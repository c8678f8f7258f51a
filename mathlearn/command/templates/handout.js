// Open every folded part. Returns a function that folds them again.
function unfold() {
  const folded = document.querySelectorAll("details:not([open])");
  folded.forEach((part) => (part.open = true));
  return () => folded.forEach((part) => (part.open = false));
}

addEventListener("beforeprint", () => addEventListener("afterprint", unfold(), { once: true }));

// Paper cannot scroll. Record the least width of each formula and table, for the style sheet.
const foldAgain = unfold();
for (const element of document.querySelectorAll(".formula > math, table")) {
  element.style.width = element.matches("table") ? "min-content" : "max-content";
  const ems = element.getBoundingClientRect().width / parseFloat(getComputedStyle(element).fontSize);
  element.style.width = "";
  element.style.setProperty("--ems", ems);
  element.classList.add("measured");
}
foldAgain();
