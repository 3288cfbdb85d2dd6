// The explorer: search, filters, and the item that the address names.

const PAGE = 50;

function readItems() {
  const items = new Map();
  for (const item of JSON.parse(byId("item-data").textContent)) {
    const name = `${item.split} ${item.item}`;
    items.set(name, { ...item, name, pairs: [] });
  }
  for (const pair of document.querySelectorAll(".pair[data-item]")) items.get(pair.dataset.item)?.pairs.push(pair);
  for (const item of items.values()) {
    const leaks = item.pairs.map((pair) => pair.dataset.countsAs).filter((kind) => kind !== "no leak");
    item.finding = [...new Set([...item.faults.map(([kind]) => inWords(kind)), ...leaks])];
  }
  return items;
}

const valuesOf = (item, facet) => [item[facet] ?? []].flat();

function offerValues(select, items) {
  const counts = new Map();
  for (const item of items) for (const value of valuesOf(item, select.name)) counts.set(value, (counts.get(value) ?? 0) + 1);
  for (const value of [...counts.keys()].sort()) {
    const shown = select.name === "class" ? inWords(value) : value;
    select.add(new Option(`${shown} (${counts.get(value).toLocaleString("en")})`, value));
  }
  select.parentElement.hidden = !counts.size;
}

/** Items that the query names come before those that hold its words. */
function search(items, query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length) return items;
  const isNamed = (item) => [String(item.item), item.name.toLowerCase()].includes(words.join(" "));
  const holds = (item) => {
    item.text ??= `${item.question}\n${item.solution}`.toLowerCase();
    return words.every((word) => item.text.includes(word));
  };
  return [...new Set([...items.filter(isNamed), ...items.filter(holds)])];
}

function startExplorer() {
  const named = readItems();
  const items = [...named.values()];
  const selects = [...byId("filters").querySelectorAll("select")];
  const list = byId("matches");
  let matches, current;

  function markCurrent() {
    for (const link of list.querySelectorAll("a")) link.ariaCurrent = link.dataset.name === current || null;
  }

  function listMore() {
    const entries = matches.slice(list.children.length, list.children.length + PAGE).map((item) => {
      const heading = element("div", { class: "heading" }, element("b", {}, item.name), tagsOf(item));
      const opening = element("p", {}, (item.question || item.solution).slice(0, 120));
      return element("li", {}, element("a", { href: linkTo(item.name), "data-name": item.name }, heading, opening));
    });
    list.append(...entries);
    byId("more").hidden = list.children.length === matches.length;
    markCurrent();
    return entries;
  }

  function filter() {
    const chosen = selects.filter((select) => select.value);
    const kept = items.filter((item) => chosen.every(({ name, value }) => valuesOf(item, name).includes(value)));
    matches = search(kept, byId("filters").querySelector("input").value);
    byId("count").textContent = `${matches.length.toLocaleString("en")} of ${items.length.toLocaleString("en")} items`;
    list.replaceChildren();
    list.parentElement.scrollTop = 0;
    listMore();
    show(matches[0]?.name, "No item matches. Try fewer words, or set a filter to All.");
  }

  function show(name, otherwise) {
    current = name;
    byId("item").replaceChildren(...(named.has(name) ? itemView(named.get(name)) : [element("p", { class: "notice" }, otherwise)]));
    markCurrent();
  }

  function follow(fragment) {
    const [, split, item] = fragment.match(/^#item\/([^/]+)\/(\d+)$/) ?? [];
    if (!split) return;
    const name = [...named.keys()].find((key) => encodeURI(linkTo(key)) === fragment) ?? `${split} ${item}`;
    show(name, `This page does not hold the item ${name}.`);
    if (!list.contains(document.activeElement)) byId("item").focus({ preventScroll: true });
    const { top } = byId("item").getBoundingClientRect();
    if (top < 48 || top > innerHeight * 0.6) byId("item").scrollIntoView();
  }

  for (const select of selects) offerValues(select, items);
  byId("filters").addEventListener("input", filter);
  byId("more").addEventListener("click", () => listMore()[0].firstChild.focus());
  list.addEventListener("keydown", (event) => {
    const side = { ArrowDown: "nextSibling", ArrowUp: "previousSibling" }[event.key];
    const link = side && event.target.parentElement[side]?.firstChild;
    if (!link) return;
    event.preventDefault();
    link.focus();
    show(link.dataset.name);
  });
  filter();
  return follow;
}
