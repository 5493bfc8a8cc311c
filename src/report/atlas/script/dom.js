// Small helpers that make and find elements.

/** @typedef {Node | string | false | null | undefined} Child What is empty is left out. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children) if (child) node.append(child);
  return node;
}

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {() => boolean} Whether the screen has room for more than the search and its result. */
export const isRoomy = () => matchMedia("(width > 60rem)").matches;

/** @type {(...children: Child[]) => HTMLElement} */
export const block = (...children) => element("div", "", ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const paragraph = (...children) => element("p", "", ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const small = (...children) => element("small", "", ...children);

/** @type {(text: string) => HTMLElement} */
export const code = (text) => element("code", "", text);

/**
 * Text that one click selects, with a button that copies it.
 * @param {string} text
 * @param {string} label
 * @returns {HTMLElement}
 */
export function copyable(text, label = "Copy") {
  // Lines break after a slash, so that a matrix's rows stay whole, and never within an option.
  const parts = text
    .split(/(?<=\/)(?!\/)|(?=--\w)|(?<=--\w+)(?= )/)
    .flatMap((part) => [
      part.startsWith("--") ? element("span", "option", part) : part,
      element("wbr", ""),
    ]);
  const [shown, button] = [element("code", "", ...parts), element("button", "", label)];
  button.ariaLabel = `${label} ${text}`;
  button.onblur = () => button.replaceChildren(label);
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      // A page that is not served securely has no clipboard.
      getSelection()?.selectAllChildren(shown);
      button.textContent = "Selected";
    }
  };
  return element("div", "copyable", shown, button);
}
