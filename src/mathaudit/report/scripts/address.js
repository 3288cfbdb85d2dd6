// The address holds a list's state: `#items?split=test`, or with an entry chosen, `#item/test/5?split=test`.
// The scripts are joined into one module, in the order of their names.

const pathOf = (...parts) => parts.map(encodeURIComponent).join("/");
const linkTo = (...parts) => `#${pathOf(...parts)}`;

function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part; // A link that was cut short in the middle of an escape.
  }
}

/** `#item/test/5?split=test` as the place `item`, the parts `test` and `5`, and the settings. */
function parsed(fragment) {
  const [path, ...query] = fragment.slice(1).split("?");
  const [place, ...parts] = path.split("/").map(decoded);
  return { place, parts, settings: new URLSearchParams(query.join("?")) };
}

/** Scroll to the target unless its top is in view already. */
function reveal(target) {
  for (let drawer = target; (drawer = drawer.closest("details:not([open])")); ) drawer.open = true;
  const { top } = target.getBoundingClientRect();
  if (top < 48 || top > innerHeight * 0.6) target.scrollIntoView();
}
