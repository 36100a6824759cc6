// Building elements. Children are appended as nodes or as text, never parsed as HTML.

export const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const element = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const span = (name, ...children) => element("span", { class: name }, ...children);

export function say(node, text, kind = "") {
  node.textContent = text;
  node.classList.toggle("wrong", kind === "wrong");
  node.classList.toggle("won", kind === "won");
}

export const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// Runs a form's task, and shows in `status` that it is working or why it failed.
export function onSubmit(form, status, task) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(status, () => task(Object.fromEntries(new FormData(form))));
  });
}

export async function attempt(status, task) {
  say(status, "Working…");
  try {
    await task();
  } catch (error) {
    say(status, error.message, "wrong");
  }
}
