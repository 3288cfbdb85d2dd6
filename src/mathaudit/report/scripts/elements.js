// The scripts are joined into one module, in the order of their names.

const byId = (id) => document.getElementById(id);

/** Strings become text nodes, so users' text is never read as markup. */
function element(name, attributes, ...children) {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

/** `test 5` as the fragment `#item/test/5`. */
const linkTo = (name) => `#item/${name.replace(" ", "/")}`;
