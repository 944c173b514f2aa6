// Views describe their whole picture each time. `patch` changes only what differs, so focus and scrolling stay.

/** @typedef {{tag: string, props: Record<string, any>, children: (Sketch | string)[]}} Sketch */
/** @typedef {Sketch | string | number | boolean | null | undefined | any[]} Child */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];

/** @type {WeakMap<Node, Sketch>} */
const drawn = new WeakMap();

/**
 * Describes an element. Strings are always text. `tag` may carry classes: "button.ig-primary".
 * Props are attributes, but for: `onclick` and its kin; `class`, which may be {name: condition}; `key`, whose
 * change makes a new element; `markup`, for drawings made by our own Python; `after(element)`, run once drawn.
 * @param {string} tag
 * @param {Record<string, any>} [props]
 * @param {...Child} children
 * @returns {Sketch}
 */
export function h(tag, props = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const more = props.class ?? {};
  classes.push(...(typeof more === "string" ? [more] : Object.keys(more).filter((key) => more[key])));
  return { tag: name, props: { ...props, class: classes.join(" ") || null }, children: flatten(children) };
}

/**
 * A child that is left out becomes empty text, so that its siblings keep their places.
 * @param {any[]} children
 * @returns {(Sketch | string)[]}
 */
function flatten(children) {
  return children.flat(Infinity).map((child) => {
    if (child === null || child === undefined || typeof child === "boolean") return "";
    return typeof child === "object" ? child : String(child);
  });
}

/**
 * Makes `parent` hold these children.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const wanted = flatten(children);
  const nodes = [...parent.childNodes];
  nodes.slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((sketch, index) => {
    let node = nodes[index];
    if (!node || !fits(node, sketch)) {
      const fresh = create(parent, sketch);
      if (node) node.replaceWith(fresh);
      else parent.append(fresh);
      node = fresh;
    }
    if (typeof sketch !== "string") update(/** @type {Element} */ (node), sketch);
    else if (node.nodeValue !== sketch) node.nodeValue = sketch;
  });
}

/** @param {Node} node @param {Sketch | string} sketch */
function fits(node, sketch) {
  if (typeof sketch === "string") return node.nodeType === Node.TEXT_NODE;
  const old = drawn.get(node);
  return old?.tag === sketch.tag && old.props.key === sketch.props.key;
}

/** @param {Element} parent @param {Sketch | string} sketch */
function create(parent, sketch) {
  if (typeof sketch === "string") return document.createTextNode(sketch);
  const isDrawing =
    sketch.tag === "svg" || (parent.namespaceURI === SVG && parent.tagName !== "foreignObject");
  return isDrawing ? document.createElementNS(SVG, sketch.tag) : document.createElement(sketch.tag);
}

/** @param {Element} element @param {Sketch} sketch */
function update(element, sketch) {
  const before = drawn.get(element)?.props ?? {};
  drawn.set(element, sketch);
  for (const name of Object.keys({ ...before, ...sketch.props })) {
    if (before[name] !== sketch.props[name]) setProp(element, name, sketch.props[name]);
  }
  if (!sketch.props.markup) patch(element, sketch.children);
  for (const name of LIVE_PROPERTIES) {
    const value = sketch.props[name];
    if (value !== undefined && Reflect.get(element, name) !== value) Reflect.set(element, name, value);
  }
  sketch.props.after?.(element);
}

/** @param {Event} event */
function dispatch(event) {
  drawn.get(/** @type {Node} */ (event.currentTarget))?.props[`on${event.type}`]?.(event);
}

/** @param {Element} element @param {string} name @param {any} value */
function setProp(element, name, value) {
  if (name === "key" || name === "after" || LIVE_PROPERTIES.includes(name)) return;
  if (name.startsWith("on")) element.addEventListener(name.slice(2), dispatch);
  else if (name === "markup") element.innerHTML = value ?? "";
  else if (value === null || value === undefined) element.removeAttribute(name);
  else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else element.setAttribute(name, String(value));
}

/** @param {Element} element @param {() => void} action run when the element first has a size */
export function onceShown(element, action) {
  const observer = new ResizeObserver(() => {
    if (!element.clientHeight) return;
    observer.disconnect();
    action();
  });
  observer.observe(element);
}
