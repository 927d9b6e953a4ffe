// Finding and making elements. Text only ever goes in as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page lacks #${id}.`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * An SVG path whose length counts as 1, so that one CSS animation can draw any of them.
 * @param {string} d
 */
export function stroke(d) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", d);
  path.setAttribute("pathLength", "1");
  return path;
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Notes what `element` is to show, and says whether that is new. Leaving the rest alone keeps the
 * focus where it is, and has nothing animated or announced twice.
 * @param {Element} element
 * @param {unknown} value
 */
export function isNew(element, value) {
  const [before, now] = [shown.get(element), JSON.stringify(value)];
  shown.set(element, now);
  return before !== now;
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.replaceChildren(...isolated(text));
}

/**
 * Puts what may be a name in a `<bdi>`, so that right-to-left text cannot reorder the sentence,
 * and CSS can cut a long name short.
 * @param {string} text
 */
export function isolated(text) {
  const parts = text.split(/([^\s.,:]*[^\s!-~][^\s.,:]*|[\w-]{10,})/);
  return parts.map((part, index) => (index % 2 ? make("bdi", "", part) : part));
}

/** @type {WeakMap<Element, number>} */
const guards = new WeakMap();

/**
 * Lets no tap through for a moment, because one that comes now was meant for what was there before.
 * @param {Element} element
 */
export function guard(element) {
  element.classList.add("guarded");
  clearTimeout(guards.get(element));
  guards.set(
    element,
    setTimeout(() => {
      element.classList.remove("guarded");
    }, 400),
  );
}

/**
 * Makes `button` copy what is in `field`. Plain HTTP has no `navigator.clipboard`.
 * @param {HTMLButtonElement} button
 * @param {HTMLInputElement} field
 */
export function offerToCopy(button, field) {
  const label = button.textContent;
  field.addEventListener("focus", () => {
    field.select();
  });
  button.addEventListener("click", async () => {
    let isCopied = true;
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      field.focus();
      isCopied = document.execCommand("copy");
    }
    button.textContent = isCopied ? "Copied" : "Copy it by hand";
    setTimeout(() => (button.textContent = label), 2000);
  });
}
