// Wire the page. Without this script it can still be read, and its tables downloaded.

document.documentElement.classList.add("live");

for (const button of document.querySelectorAll(".sortable th button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}

// A coloured square of the grids names its item, and leads to it.
for (const square of document.querySelectorAll("[id^=figure-items_by] .role-mark [aria-label]")) {
  square.dataset.item = square.ariaLabel.split(":")[0];
  square.appendChild(document.createElementNS(square.namespaceURI, "title")).textContent = square.ariaLabel;
  square.addEventListener("click", () => go(linkTo("item", ...square.dataset.item.split(/ (?=\d+$)/))));
}

function startBrowsers(evidence) {
  const flips = evidence.replies.flatMap(flipsOf);
  const items = itemsOf(evidence, flips);
  const counted = (entries, noun) => [entries, (matches) => `${grouped(matches)} of ${grouped(entries.length)} ${noun}`];
  const flipped = (isMismatch) => [
    flips.filter((flip) => flip.isMismatch === isMismatch).map((flip) => flipEntry(flip, items.get(nameOf(flip.reply)))),
    flipStatus(evidence.flipCounts.filter((kind) => kind.mismatch === isMismatch)),
  ];
  const contents = {
    items: counted([...items.values()].map(itemEntry), "items"),
    suspects: counted(evidence.suspects.map((suspect) => suspectEntry(suspect, items.get(nameOf(suspect)))), "suspects"),
    flips: flipped(false),
    mismatches: flipped(true),
  };
  return [...document.querySelectorAll(".browser")].map((box) => new Browser(box, ...contents[box.dataset.name]));
}

const browsers = startBrowsers(JSON.parse(byId("evidence").textContent));

function follow() {
  const address = parsed(location.hash);
  const browser = browsers.find((one) => one.owns(address));
  const target = address.place && byId(address.place);
  if (browser) browser.follow(address);
  else if (target && target.closest("details:not([open])")) reveal(target);
}

/** The address may name this place already, and then no event would come. */
function go(fragment) {
  if (location.hash === fragment) follow();
  else location.hash = fragment;
}

addEventListener("hashchange", follow);
addEventListener("click", (event) => {
  if (!event.defaultPrevented && location.hash && event.target.closest("a")?.hash === location.hash) follow();
});
follow();
