// One item, with each step and fault marked inside its solution, and all else that was found about it.

const BADGES = { EXACT: "✓", ROUNDED: "≈ rounded", WRONG: "✗ wrong", UNREAD: "? unread", REFUSED: "? refused" };
// A wrong step comes with its fault, and any other with its exact value.
const LEADS = { EXACT: "", WRONG: ":" };
const LISTED_FLIPS = 8;

const nameOf = ({ split, item }) => `${split} ${item}`;
const linkToItem = ({ split, item }) => linkTo("item", split, item);

/** The items by name, each with the suspects, flips and pairs that name it. */
function itemsOf(evidence, flips) {
  const items = new Map(evidence.items.map((item) => [nameOf(item), item]));
  for (const item of items.values()) Object.assign(item, { suspects: [], flips: [], pairs: [], leaks: [] });
  for (const suspect of evidence.suspects) items.get(nameOf(suspect)).suspects.push(suspect);
  for (const flip of flips) if (!flip.isMismatch) items.get(nameOf(flip.reply))?.flips.push(flip);
  for (const side of document.querySelectorAll("#pairs [data-side]")) {
    const [pair, item] = [side.closest(".pair"), items.get(side.textContent)];
    item?.pairs.push(pair);
    if (side.dataset.side === "benchmark" && pair.dataset.countsAs !== "no leak") item?.leaks.push(pair.dataset.countsAs);
  }
  return items;
}

const findingsOf = (item) => [
  ...new Set([...(item.faults ?? []).map(([kind]) => inWords(kind)), ...item.suspects.map(suspicionOf), ...item.leaks]),
];

function itemEntry(item) {
  return {
    parts: [item.split, item.item],
    facets: { split: item.split, class: item.class && inWords(item.class), label: item.label, finding: findingsOf(item) },
    names: () => namesOf(item),
    texts: () => [item.question, item.solution],
    card: () => card(nameOf(item), tagsOf(item), item.question || item.solution),
    view: () => itemView(item, "Link to this item"),
  };
}

/** Each name of an item, and its number alone. */
const namesOf = (item) => [nameOf(item), ...(item.logged ?? [])].flatMap((name) => [name, name.split(" ").at(-1)]);

/** A list has room only for the tags that matter. */
function tagsOf(item, all) {
  const doubted = ["revised", "removed"].includes(item.label);
  const suspicions = item.suspects.map(suspicionOf);
  return [
    findingsOf(item).filter((finding) => !suspicions.includes(finding)).map((finding) => tag(finding, "alarm")),
    item.suspects.map(suspectTag),
    all && item.class && item.class !== "PRINTED_STEP_WRONG" && tag(inWords(item.class)),
    item.label && (all || doubted) && tag(`label: ${item.label}`, doubted ? "doubt" : ""),
  ];
}

function markedSolution({ solution, steps = [], faults = [] }) {
  const letters = Array.from(solution);
  const ofSteps = steps.map(([start, end, verdict, said]) => {
    const value = said ? `${LEADS[verdict] ?? ", exact value"} ${said}` : "";
    const style = letters[start] + letters[start + 1] === "<<" ? `${verdict} annotation` : verdict;
    return { start, end, style, badge: badge(verdict, BADGES[verdict] + value) };
  });
  // A wrong step has its mark already.
  const ofNumbers = faults
    .filter(([kind, , , , , end]) => kind !== "wrong_step" && end !== null)
    .map(([kind, , , , start, end]) => ({ start, end, style: "WRONG fault-at", badge: badge("WRONG", `✗ ${inWords(kind)}`) }));
  return marked(solution, [...ofNumbers, ...ofSteps]);
}

function faultView([kind, printed, suggested, reason]) {
  const code = (text) => element("code", {}, text);
  return element(
    "p", { class: "fault" }, element("b", {}, inWords(kind)), printed && [" ", code(printed)], `: ${reason}.`,
    suggested && [" Suggested: ", code(suggested)],
  );
}

function flipLinks(item) {
  const link = (href, text) => element("li", {}, element("a", { href }, text));
  const shown = item.flips.slice(0, LISTED_FLIPS).map((flip) => link(linkTo("flip", ...flip.parts), `${flip.reply.model}: ${flip.said}`));
  const all = `#flips?${new URLSearchParams({ search: nameOf(item) })}`;
  const more = item.flips.length > LISTED_FLIPS && link(all, `All ${grouped(item.flips.length)} on this page`);
  return shown.length > 0 && element("ul", { class: "onwards" }, shown, more);
}

function itemView(item, linkLabel) {
  const renumbered = (item.logged ?? []).filter((name) => !name.endsWith(` ${item.item}`));
  return [
    heading(nameOf(item), tagsOf(item, true), linkToItem(item), linkLabel),
    item.onlyIn && note(`This item is known only from ${item.onlyIn}, so no step of its key was checked.`),
    renumbered.length > 0 && note(`In the logs it is ${renumbered.join(", ")}.`),
    part("Question", quoted(item.question) || note("No question was given.")),
    part("Key", item.solution && quoted(markedSolution(item), "solution")),
    item.cut && notice("This item is long, so only its start is shown."),
    part("What is amiss", (item.faults ?? []).map(faultView)),
    part("The labels’ revised answer", quoted(item.revised)),
    item.suspects.map(suspectView),
    part("Pairs that the scan found", item.pairs.map((pair) => pair.cloneNode(true))),
    part("Replies whose verdict flips", flipLinks(item)),
  ];
}
