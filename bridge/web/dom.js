/** Building and redrawing elements. Strings only ever become text nodes or attribute values. */

import { alike } from "./alike.js";

/** @import { TableEvents } from "./feature.js" */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/**
 * Attributes, and four things more: `key` tells siblings apart across redraws, `on` has event
 * handlers, `vars` has CSS custom properties, and `value` and `checked` set a control's state.
 * @typedef {{
 *   key?: string | number | boolean,
 *   on?: { [Name in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Name]) => void },
 *   vars?: Record<string, string | number>,
 *   [attribute: string]: unknown,
 * }} Props
 */

const CONTROL_STATE = ["value", "checked"];

/** @type {WeakMap<Node, Props>} */
const propsOf = new WeakMap();

/** @typedef {{ key: string | number, inputs: unknown[], build: () => HTMLElement }} Memo */
/** @type {WeakMap<Node, Memo>} Of a placeholder, and of the element that was drawn for it. */
const memoOf = new WeakMap();

/**
 * Makes an element with these props and children.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...Child} children
 */
export function h(tag, props = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...nodesOf(children));
  assign(element, props);
  return element;
}

/**
 * A placeholder for `build(...inputs)`, which `draw` calls only if the inputs are not `alike` those
 * of the last drawing. So `build` must read nothing else that changes, and keep to one tag.
 * @template {unknown[]} Inputs
 * @param {string | number} key
 * @param {(...inputs: Inputs) => HTMLElement} build
 * @param {Inputs} inputs Plain data that is never changed in place, and lasting functions.
 * @returns {Node}
 */
export function memo(key, build, ...inputs) {
  const placeholder = document.createComment("");
  memoOf.set(placeholder, { key, inputs, build: () => build(...inputs) });
  return placeholder;
}

/**
 * Makes `parent` hold `children`, keeping the elements that are there wherever tag and key match,
 * so that focus, scroll and open `<details>` survive. A fresh element may thus be thrown away: a
 * handler uses `event.currentTarget`. An element that you keep must be a direct child.
 * @param {Element | ShadowRoot} parent
 * @param {...Child} children
 */
export function draw(parent, ...children) {
  const fresh = nodesOf(children);
  const kept = new Set(fresh);
  const spare = Map.groupBy(
    [...parent.childNodes].filter((node) => !kept.has(node)),
    identity,
  );
  const wanted = fresh.map((node) => {
    if (node.parentNode === parent) return node;
    const old = spare.get(identity(node))?.shift();
    return old ? update(old, node) : built(node);
  });
  for (const node of [...spare.values()].flat()) node.remove();
  arrange(parent, wanted);
}

/**
 * A button that submits nothing.
 * @param {Child} label
 * @param {(event: MouseEvent) => void} click
 * @param {Props} [props]
 */
export function button(label, click, props = {}) {
  return h("button", { type: "button", ...props, on: { click } }, label);
}

/**
 * A form that never leaves the page.
 * @param {() => void} submitted
 * @param {Props} props
 * @param {...Child} children
 */
export function formElement(submitted, props, ...children) {
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    submitted();
  };
  return h("form", { ...props, on: { submit } }, ...children);
}

/**
 * Dispatches one of the page's own events, which bubbles up to the shell.
 * @template {keyof TableEvents} Name
 * @param {EventTarget | null} source
 * @param {Name} name
 * @param {TableEvents[Name]} detail
 */
export function announce(source, name, detail) {
  source?.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
}

/**
 * The focused element in `node`'s own tree, which may be a shadow root in another window.
 * @param {Node} node
 */
export function focused(node) {
  return /** @type {Partial<DocumentOrShadowRoot>} */ (node.getRootNode()).activeElement ?? null;
}

/** @param {Child[]} children */
function nodesOf(children) {
  return children.flat(2).flatMap((child) => {
    if (child === false || child === null || child === undefined || child === "") return [];
    return typeof child === "object" ? child : document.createTextNode(String(child));
  });
}

/**
 * Nodes of one identity can stand in for each other. One that `h` didn't make is only itself.
 * @param {Node} node
 */
function identity(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.nodeName;
  const memo = memoOf.get(node);
  if (memo) return `memo ${memo.key}`;
  const props = propsOf.get(node);
  return props ? `${node.nodeName} ${props.key ?? ""}` : node;
}

/**
 * A fresh node, with elements in the place of all placeholders.
 * @param {Node} node
 * @returns {Node}
 */
function built(node) {
  const memo = memoOf.get(node);
  const whole = memo?.build() ?? node;
  if (memo) memoOf.set(whole, memo);
  const comments = document.createTreeWalker(whole, NodeFilter.SHOW_COMMENT);
  const placeholders = [];
  while (comments.nextNode()) placeholders.push(comments.currentNode);
  for (const inner of placeholders) inner.parentNode?.replaceChild(built(inner), inner);
  return whole;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  const memo = memoOf.get(fresh);
  const props = propsOf.get(fresh);
  if (memo) {
    if (!alike(memoOf.get(old)?.inputs, memo.inputs)) update(old, memo.build());
    memoOf.set(old, memo);
  } else if (props) {
    const element = /** @type {HTMLElement} */ (old);
    draw(element, [...fresh.childNodes]);
    assign(element, props);
  } else if (old.nodeValue !== fresh.nodeValue) {
    old.nodeValue = fresh.nodeValue;
  }
  return old;
}

/**
 * @param {HTMLElement} element
 * @param {Props} props
 */
function assign(element, props) {
  const before = propsOf.get(element) ?? {};
  propsOf.set(element, props);
  for (const name of Object.keys({ ...before, ...props })) {
    const isAttribute = !["key", "on", "vars", ...CONTROL_STATE].includes(name);
    if (isAttribute && props[name] !== before[name]) setAttribute(element, name, props[name]);
  }
  for (const name of Object.keys(props.on ?? {})) element.addEventListener(name, dispatch);
  for (const [name, value] of Object.entries(props.vars ?? {})) {
    element.style.setProperty(`--${name}`, String(value));
  }
  // Last, since a slider clamps its value to `max`. An equal value would still move the caret.
  for (const name of CONTROL_STATE) {
    if (name in props && Reflect.get(element, name) !== props[name]) {
      Reflect.set(element, name, props[name]);
    }
  }
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function setAttribute(element, name, value) {
  if (value === undefined || value === null) element.removeAttribute(name);
  else if (typeof value === "boolean" && !name.startsWith("aria-")) {
    element.toggleAttribute(name, value);
  } else element.setAttribute(name, String(value));
}

/**
 * The one listener of every element, which calls the handler of its latest drawing.
 * @this {HTMLElement}
 * @param {Event} event
 */
function dispatch(event) {
  Reflect.get(propsOf.get(this)?.on ?? {}, event.type)?.(event);
}

/**
 * Puts the children in order, around the focused one, since a move would drop its focus.
 * @param {Element | ShadowRoot} parent
 * @param {Node[]} wanted
 */
function arrange(parent, wanted) {
  const active = focused(parent);
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next || (node.parentNode === parent && node.contains(active))) {
      next = node.nextSibling;
    } else {
      parent.insertBefore(node, next);
    }
  }
}
