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
 * @returns {HTMLElement}
 */
export function copyable(text) {
  // Lines break after a slash, so that a matrix's rows stay whole.
  const parts = text.split(/(?<=\/)(?!\/)/).flatMap((part) => [part, element("wbr", "")]);
  const [shown, button] = [element("code", "", ...parts), element("button", "", "Copy")];
  button.ariaLabel = `Copy ${text}`;
  button.onblur = () => button.replaceChildren("Copy");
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
