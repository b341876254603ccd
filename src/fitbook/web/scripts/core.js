// What every widget needs. assets.py joins the scripts into one block, so a name at the top of a
// script is seen by the other scripts and by nothing else.

const siteRoot = new URL("../..", /** @type {HTMLScriptElement} */ (document.currentScript).src);
const { onPage } = fitbookTheme;

/** A page's name is the same with and without directory URLs. */
function pageName(url = location.href) {
  const path = new URL(url, location.href).pathname.slice(siteRoot.pathname.length);
  return decodeURI(path).replace(/(\/?index)?\.html$|\/$/, "") || "index";
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} [kind] leave out what is not of this class
 * @returns {T[]}
 */
function selectAll(parent, selector, kind) {
  const found = [...parent.querySelectorAll(selector)];
  return /** @type {T[]} */ (found.filter((node) => node instanceof (kind ?? HTMLElement)));
}

/**
 * A part that the page's HTML always has.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} [kind]
 * @returns {T}
 */
function select(parent, selector, kind) {
  const [first] = selectAll(parent, selector, kind);
  if (!first) throw new Error(`Fitbook: the page has no ${selector}`);
  return first;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children appended as nodes or as text, never as HTML
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
function button(label, onclick, className = "") {
  return element("button", { type: "button", className: `fb-button ${className}`, onclick }, label);
}

/** @param {string} className */
function liveRegion(className) {
  const region = element("div", { className });
  region.setAttribute("role", "status");
  return region;
}

/** @param {string} text what a screen reader says, and the screen does not show */
function spoken(text) {
  return element("span", { className: "fb-spoken" }, text && ` ${text}`);
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @type {Record<"worker" | "pyodide" | "kernel", string> & { errors?: string }} */
const addresses = JSON.parse(select(document, "#fb-runtime").textContent);

/** @param {Element} note an author's words for one wrong answer, which the page holds hidden */
function wordsOf(note) {
  return element("div", { className: "fb-words" }, ...note.cloneNode(true).childNodes);
}
