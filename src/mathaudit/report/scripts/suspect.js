// An item whose key the replies put in doubt: who gave which answer, and a reply that argues for the rival.

const SUSPICIONS = {
  wrong_key: "The replies point to a wrong key.",
  ambiguous: "Able models split between the two, so the question may be ambiguous.",
  answer_form: "The two may be one answer in two forms.",
  doubtful: "The evidence is weak, and the item may only be hard.",
};

function suspicionOf({ kind }) {
  return `suspect: ${inWords(kind)}`;
}

function suspectTag(suspect) {
  return tag(suspicionOf(suspect), suspect.kind === "doubtful" ? "" : "doubt");
}

function suspectEntry(suspect, item) {
  const { benchmark, rank, kind, gold, rival } = suspect;
  return {
    parts: [benchmark, rank],
    facets: { benchmark, kind: inWords(kind), label: item.label },
    names: () => namesOf(item),
    texts: () => [item.question, item.solution, rival],
    card: () => card(nameOf(item), tagsOf(item), `Rank ${rank} · key ${gold} · rival ${rival}`),
    view: () => itemView(item, "Open among the items"),
  };
}

function suspectView(suspect) {
  const row = (role, answer, models) => [[`${role}: `, element("b", {}, answer)], models || "no model"];
  return [
    part(
      "Who gave which answer",
      answers([row("Key", suspect.gold, suspect.key_models), row("Rival", suspect.rival, suspect.rival_models)]),
      note(`${suspect.reason} ${SUSPICIONS[suspect.kind]}`),
    ),
    suspect.reply && part("A reply that gives the rival", note(suspect.reply_model), quoted(suspect.reply, "reply")),
  ];
}
