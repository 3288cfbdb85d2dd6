// A reply on which a rule's verdict is not our grader's, with what each of them took marked in its text.

const CAUSES = {
  extraction: "The two take different text for the answer, or only one finds any.",
  parsing: "Both take the same answer, and one cannot read it or the key.",
  comparison: "Both take an answer of the same value, and judge it differently.",
  not_extracted: "The log took other text for the answer, or none.",
  not_accepted: "The log took the same answer, and did not accept its form.",
  cause_unknown: "The log refuses an answer that we find right, and does not show why.",
  wrongly_credited: "The log credits a reply whose answer we find wrong or missing.",
  not_confirmed: "The log credits a reply that our grader could not judge.",
};
const AROUND_MARKS = 150;

const flipFacets = ({ benchmark, model, rule, correct, cause }) => ({
  benchmark, model, rule, verdict: correct ? "only the rule accepts" : "only we accept", cause: inWords(cause),
});

/** Ours is a reply's first reading. */
function flipsOf(reply) {
  const readings = reply.readings.map(([rule, correct, outcome, took, cause, start, end, isMismatch, isListed], at) => (
    { rule, who: at ? rule : "our grader", correct, outcome, took, cause, start, end, isMismatch, isListed }
  ));
  return readings.filter((reading) => reading.isListed).map((reading) => ({
    reply, readings, reading,
    isMismatch: reading.isMismatch,
    parts: [reply.benchmark, reply.model, reply.logged, reply.sample, reading.rule],
    said: `${reading.rule} ${reading.correct ? "accepts" : "rejects"} it, and we ${reading.correct ? "reject" : "accept"} it`,
  }));
}

function flipEntry(flip, item = { ...flip.reply, question: "" }) {
  const { reply, reading } = flip;
  const facets = flipFacets({ ...reply, ...reading });
  return {
    parts: flip.parts,
    facets,
    names: () => namesOf(item),
    texts: () => [item.question, reply.text],
    card: () => card(nameOf(reply), [tag(reply.model)], `${reading.rule} ${reading.correct ? "accepts" : "rejects"}: ${facets.cause}`),
    view: () => flipView(flip, item),
  };
}

/** How many flips the page holds, beside how many the audit found. Only those held can be searched. */
function flipStatus(counts) {
  const kinds = counts.map((kind) => ({ facets: flipFacets(kind), flips: kind.flips }));
  return (held, filters, query) => {
    const found = kinds.filter((kind) => passes(kind, filters)).reduce((sum, kind) => sum + kind.flips, 0);
    const flips = `${grouped(query ? held : found)} ${(query ? held : found) === 1 ? "flip" : "flips"}`;
    if (query) return `${flips} among those on this page`;
    return held < found ? `${flips}, of which this page holds ${grouped(held)}` : flips;
  };
}

function readingRow(reading, isAtIssue) {
  const { who, correct, outcome, took, start, isMismatch } = reading;
  const without = outcome === "no_answer" ? "finds no answer" : outcome ? inWords(outcome) : "records no answer";
  const remarks = [
    took && outcome && !["correct", "wrong"].includes(outcome) && inWords(outcome),
    took && start === null && "not marked below",
    isMismatch && "a mismatch: it expects another form of reply",
  ].filter(Boolean);
  const said = [
    correct ? "✓ accepts" : "✗ rejects", took ? [" ", element("code", {}, took)] : `: ${without}`,
    remarks.length > 0 && element("span", { class: "note" }, remarks.join("; ")),
  ];
  return [who, said, isAtIssue ? "at-issue" : ""];
}

function markedReply(text, readings) {
  const placed = readings.filter(({ start }) => start !== null);
  const marks = placed.map(({ start, end, who, correct }) => {
    const style = correct ? "ACCEPTED" : "REJECTED";
    // A badge after the 75 of 75.00 would break up another rule's answer.
    const badgeAt = Math.max(...placed.filter((other) => other.start < end).map((other) => other.end));
    return { start, end, style, badgeAt, badge: badge(style, `${correct ? "✓" : "✗"} ${who}`) };
  });
  return marked(text, marks).map((piece) => (marks.length && typeof piece === "string" ? abridged(piece) : piece));
}

/** A long stretch with no mark is folded in its middle, so that the marks are in view. */
function abridged(text) {
  const letters = Array.from(text);
  if (letters.length < 3 * AROUND_MARKS) return text;
  const middle = letters.slice(AROUND_MARKS, -AROUND_MARKS);
  const button = element("button", { class: "unfold" }, `… show ${grouped(middle.length)} more characters …`);
  button.addEventListener("click", () => {
    button.closest(".detail").focus({ preventScroll: true });
    button.replaceWith(middle.join(""));
  });
  return [letters.slice(0, AROUND_MARKS).join(""), button, letters.slice(-AROUND_MARKS).join("")];
}

function flipView({ reply, readings, reading, said }, item) {
  const sample = reply.sample ? `, sample ${reply.sample}` : "";
  const tags = [
    tag(reply.model + sample),
    reply.logged !== reply.item && tag(`logged as ${reply.benchmark} ${reply.logged}`),
    reading.isMismatch && tag("mismatch", "doubt"),
  ];
  return [
    heading(nameOf(reply), tags, linkToItem(reply), "Go to the item"),
    note(`${said}. ${CAUSES[reading.cause]}`),
    part("What each rule took", answers([
      ["the key’s answer", element("code", {}, reply.gold)],
      ...readings.map((one, at) => readingRow(one, !at || one === reading)),
    ])),
    part("The reply", reply.text ? quoted(markedReply(reply.text, readings), "reply") : note("The reply is empty.")),
    part("Question", quoted(item.question)),
  ];
}
