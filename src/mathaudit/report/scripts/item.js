// One item, with each step marked inside its solution.

const BADGES = { EXACT: "✓", ROUNDED: "≈ rounded", WRONG: "✗ wrong", UNREAD: "? unread", REFUSED: "? refused" };

const inWords = (name) => name.toLowerCase().replaceAll("_", " ");

function badgeOf({ verdict, exact }) {
  const value = !exact ? "" : verdict === "EXACT" ? ` ${exact}` : `, exact value ${exact}`;
  return element("span", { class: `badge ${verdict}`, title: inWords(verdict) }, BADGES[verdict] + value);
}

/** Steps may overlap, so the text is cut at every edge, and a piece belongs to the shortest step over it. */
function markedSolution(item) {
  const letters = Array.from(item.solution); // Offsets count code points, not UTF-16 units.
  const steps = item.steps
    .map(([start, end, verdict, exact]) => ({ start, end, verdict, exact, annotation: letters[start] + letters[start + 1] === "<<" }))
    .sort((a, b) => a.end - a.start - (b.end - b.start));
  const edges = [...new Set([0, letters.length, ...steps.flatMap((step) => [step.start, step.end])])].sort((a, b) => a - b);
  return edges.slice(1).flatMap((end, at) => {
    const text = letters.slice(edges[at], end).join("");
    const over = steps.filter((step) => step.start <= edges[at] && end <= step.end);
    if (!over.length) return [text];
    const kind = over[0].annotation ? " annotation" : "";
    const piece = element("span", { class: `step ${over[0].verdict}${kind}` }, text);
    return [piece, ...over.filter((step) => step.end === end).map(badgeOf)];
  });
}

function tagsOf(item, all) {
  const tag = (text, tone) => (tone || all) && element("span", { class: `tag ${tone || ""}` }, text);
  const doubted = ["revised", "removed"].includes(item.label);
  return [
    ...item.finding.map((finding) => tag(finding, "alarm")),
    item.class !== "PRINTED_STEP_WRONG" && tag(inWords(item.class)),
    item.label && tag(`label: ${item.label}`, doubted && "doubt"),
  ];
}

function itemView(item) {
  const part = (title, content) => (content.length ? [element("h4", {}, title), ...content] : []);
  const fault = ([kind, printed, reason]) =>
    element("p", { class: "fault" }, element("b", {}, inWords(kind)), " ", element("code", {}, printed), `: ${reason}.`);
  return [
    element(
      "div", { class: "heading" }, element("h3", {}, item.name), tagsOf(item, true),
      element("a", { class: "own-link", href: linkTo(item.name) }, "Link to this item"),
    ),
    ...part("Question", item.question ? [element("p", { class: "quoted", dir: "auto" }, item.question)] : []),
    ...part("Key", [element("p", { class: "quoted solution", dir: "auto" }, markedSolution(item))]),
    ...(item.cut ? [element("p", { class: "notice" }, "This item is long, so only its start is shown.")] : []),
    ...part("What is amiss", item.faults.map(fault)),
    ...part("The labels’ revised answer", item.revised ? [element("p", { class: "quoted" }, item.revised)] : []),
    ...part("Twins in the corpora", item.pairs.map((pair) => pair.cloneNode(true))),
  ];
}
