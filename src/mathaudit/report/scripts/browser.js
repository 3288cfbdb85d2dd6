// A list with search, filters and one entry shown, all of which the address follows.

const PAGE = 50;
const MOVES = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE, PageUp: -PAGE, End: Infinity, Home: -Infinity };

function valuesOf(entry, facet) {
  const value = entry.facets[facet] ?? [];
  return Array.isArray(value) ? value : [value];
}

function countsOf(entries, facet) {
  const counts = new Map();
  for (const entry of entries) for (const value of valuesOf(entry, facet)) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

const passes = (entry, filters) => filters.every(({ name, value }) => valuesOf(entry, name).includes(value));

/**
 * An entry has `parts` for its address, `facets` for the filters, and the functions `names` and `texts`
 * for the search, `card` and `view`. `status` words the number of matches, given the filters and the query.
 */
class Browser {
  constructor(box, entries, status) {
    Object.assign(this, { box, entries, status, name: box.dataset.name, one: box.dataset.one });
    this.input = box.querySelector("input");
    this.selects = [...box.querySelectorAll("select")];
    this.list = box.querySelector(".matches");
    this.detail = box.querySelector(".detail");
    for (const select of this.selects) this.offerValues(select);

    box.querySelector(".filters").addEventListener("input", ({ target }) => {
      // A search is one step of the history, however many letters it has.
      const isTyping = target === this.input && this.typedAt === location.hash;
      this.change(() => this.filter(), isTyping);
      this.typedAt = target === this.input ? location.hash : null;
    });
    box.querySelector(".clear").addEventListener("click", () => {
      this.change(() => this.take(new URLSearchParams(), this.chosen));
      this.scrollList();
      this.input.focus(); // The button is gone.
    });
    for (const button of box.querySelectorAll("[data-pages]")) {
      button.addEventListener("click", () => {
        const entry = this.matches[this.first + PAGE * button.dataset.pages];
        if (entry) this.change(() => this.show(entry));
      });
    }
    this.list.addEventListener("click", (event) => this.onClick(event));
    this.list.addEventListener("keydown", (event) => this.onKey(event));
    this.filter();
  }

  /** A filter that cannot tell any two entries apart is not shown. */
  offerValues(select) {
    const counts = countsOf(this.entries, select.name);
    const values = [...counts.keys()].sort(naturalOrder);
    select.append(new Option("All", ""), ...values.map((value) => new Option(value, value)));
    select.parentElement.hidden = values.every((value) => counts.get(value) === this.entries.length);
  }

  addressOf(entry) {
    const settings = [this.input, ...this.selects].filter(({ value }) => value).map(({ name, value }) => [name, value]);
    return (entry ? linkTo(this.one, ...entry.parts) : `#${this.name}`) + (settings.length ? `?${new URLSearchParams(settings)}` : "");
  }

  /** Make a change and put it in the address. Back undoes it, even for a reader who scrolled here from elsewhere. */
  change(make, replaces) {
    if (!this.owns(parsed(location.hash))) history.replaceState(null, "", this.address);
    make();
    if (this.address !== location.hash) history[replaces ? "replaceState" : "pushState"](null, "", this.address);
  }

  owns({ place }) {
    return place === this.name || place === this.one;
  }

  follow({ parts, settings }) {
    const path = pathOf(...parts);
    const entry = parts.length ? this.entries.find((one) => pathOf(...one.parts) === path) : undefined;
    const wasInList = this.list.contains(document.activeElement);
    this.take(settings, entry);
    if (parts.length && !entry) this.show(undefined, `This page does not hold the ${this.one} ${parts.join(" ")}.`);
    reveal(parts.length ? this.detail : byId(this.name));
    this.scrollList();
    if (wasInList || (!parts.length && settings.size)) this.current?.focus({ preventScroll: true });
    else if (parts.length) this.detail.focus({ preventScroll: true });
  }

  /** Set the controls. A value that no entry has is offered too, or the list would show what was not asked for. */
  take(settings, entry) {
    this.input.value = settings.get("search") ?? "";
    for (const select of this.selects) {
      const value = settings.get(select.name) ?? "";
      if (![...select.options].some((option) => option.value === value)) select.add(new Option(value, value));
      select.value = value;
    }
    this.filter(entry);
  }

  /** Each value counts the entries that it would leave, given the search and the other filters. */
  filter(entry) {
    const found = search(this.entries, this.input.value);
    const filters = this.selects.filter(({ value }) => value).map(({ name, value }) => ({ name, value }));
    for (const select of this.selects) {
      const others = filters.filter(({ name }) => name !== select.name);
      const counts = countsOf(found.filter((one) => passes(one, others)), select.name);
      for (const option of [...select.options].slice(1)) option.text = `${option.value} (${grouped(counts.get(option.value) ?? 0)})`;
    }
    this.matches = found.filter((one) => passes(one, filters));
    this.box.querySelector(".count").textContent = this.status(this.matches.length, filters, this.input.value);
    this.box.querySelector(".clear").hidden = !filters.length && !this.input.value;
    this.first = null;
    this.show(entry);
  }

  /** With none chosen, the first match is shown. The list turns to the page that has the entry. */
  show(chosen, missing) {
    this.chosen = chosen;
    this.address = this.addressOf(chosen);
    const entry = missing ? undefined : (chosen ?? this.matches[0]);
    const nothing = missing ?? `No ${this.one} matches. Try fewer words, or clear the filters.`;
    this.detail.replaceChildren(element("div", {}, entry ? entry.view() : notice(nothing)));
    const at = this.matches.indexOf(entry);
    this.turnTo(Math.max(at, 0) - (Math.max(at, 0) % PAGE));
    for (const [row, link] of this.list.querySelectorAll("a").entries()) {
      link.ariaCurrent = this.first + row === at || null;
      link.tabIndex = this.first + row === Math.max(at, 0) ? 0 : -1; // The list is one stop for Tab.
    }
  }

  turnTo(first) {
    if (first === this.first) return;
    this.first = first;
    const shown = this.matches.slice(first, first + PAGE);
    if (this.list.firstChild) this.list.scrollTop = 0; // On opening, this would only cost a layout.
    this.list.replaceChildren(...shown.map((one) => element("li", {}, element("a", { href: this.addressOf(one) }, one.card()))));
    const [previous, range, next] = this.box.querySelector(".pages").children;
    range.parentElement.hidden = this.matches.length <= PAGE;
    range.textContent = `${grouped(first + 1)} to ${grouped(first + shown.length)}`;
    previous.ariaDisabled = first === 0;
    next.ariaDisabled = first + PAGE >= this.matches.length;
  }

  get current() {
    return this.list.querySelector("[aria-current]");
  }

  /** Unlike `scrollIntoView`, this leaves the page where it is. */
  scrollList() {
    this.list.scrollTop = (this.current?.offsetTop ?? 0) - this.list.clientHeight / 3;
  }

  placeOf({ target }) {
    return this.first + [...this.list.children].indexOf(target.closest("li"));
  }

  onClick(event) {
    if (!event.target.closest("a") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.change(() => this.show(this.matches[this.placeOf(event)]));
    reveal(this.detail);
    if (!event.detail) this.detail.focus({ preventScroll: true }); // Enter was pressed.
  }

  onKey(event) {
    if (!(event.key in MOVES) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const at = Math.min(Math.max(this.placeOf(event) + MOVES[event.key], 0), this.matches.length - 1);
    this.change(() => this.show(this.matches[at]), true);
    this.current.focus();
  }
}
