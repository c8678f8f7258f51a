{
  const root = document.documentElement;
  const THEME = "mathlearn:theme";
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  let chosen;
  try {
    chosen = localStorage.getItem(THEME);
  } catch {} // storage may be blocked

  const showTheme = () => {
    root.dataset.theme = chosen ?? (systemIsDark.matches ? "dark" : "light");
    document.getElementById("theme")?.setAttribute("aria-pressed", root.dataset.theme === "dark");
  };
  showTheme();
  systemIsDark.onchange = showTheme;

  // Paper is light, and cannot be unfolded.
  addEventListener("beforeprint", () => {
    const folded = document.querySelectorAll("details:not([open])");
    folded.forEach((part) => (part.open = true));
    root.dataset.theme = "light";
    onafterprint = () => (folded.forEach((part) => (part.open = false)), showTheme());
  });

  addEventListener("DOMContentLoaded", () => {
    const button = document.getElementById("theme");
    button.hidden = false;
    button.onclick = () => {
      chosen = root.dataset.theme === "dark" ? "light" : "dark";
      showTheme();
      localStorage.setItem(THEME, chosen);
    };
    showTheme();

    // Whatever has to scroll sideways must be within reach of the keyboard.
    const widths = new ResizeObserver((changes) => {
      for (const { target } of changes) {
        if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
        else target.removeAttribute("tabindex");
      }
    });
    document.querySelectorAll(".formula, .wide, .maths").forEach((part) => widths.observe(part));
  });
}
