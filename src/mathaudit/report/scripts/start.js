// Wire the page. Without this script it can still be read, and its tables downloaded.

const root = document.documentElement;
root.classList.add("live");

const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);
byId("theme").ariaPressed = isDark();
byId("theme").addEventListener("click", () => {
  root.dataset.theme = isDark() ? "light" : "dark";
  byId("theme").ariaPressed = isDark();
});

for (const button of document.querySelectorAll(".sortable th button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}

// A coloured square of the grids names its item, and leads to it.
for (const square of document.querySelectorAll("[id^=figure-items_by] .role-mark [aria-label]")) {
  square.dataset.item = square.ariaLabel.split(":")[0];
  square.appendChild(document.createElementNS(square.namespaceURI, "title")).textContent = square.ariaLabel;
  square.addEventListener("click", () => go(linkTo(square.dataset.item)));
}

const followItem = byId("item-data") ? startExplorer() : () => {};

function follow() {
  followItem(location.hash);
  const target = byId(location.hash.slice(1));
  const drawer = target?.closest("details:not([open])");
  if (!drawer) return;
  drawer.open = true;
  target.scrollIntoView();
}

/** The address may name this place already, and then no event would come. */
function go(fragment) {
  if (location.hash === fragment) follow();
  else location.hash = fragment;
}

addEventListener("hashchange", follow);
addEventListener("click", ({ target }) => {
  if (location.hash && target.closest("a")?.hash === location.hash) follow();
});
follow();
