// The light or dark switch. This runs before the page is drawn, so that a remembered choice does not flash.
{
  const root = document.documentElement;
  const KEY = "mathaudit-theme";
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);

  // A browser may deny a file its storage. The choice then lasts until the page is left.
  try {
    if (localStorage[KEY]) root.dataset.theme = localStorage[KEY];
  } catch {}

  addEventListener("DOMContentLoaded", () => {
    const button = document.getElementById("theme");
    button.ariaPressed = isDark();
    button.addEventListener("click", () => {
      root.dataset.theme = isDark() ? "light" : "dark";
      button.ariaPressed = isDark();
      try {
        localStorage[KEY] = root.dataset.theme;
      } catch {}
    });
  });
}
