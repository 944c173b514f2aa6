// This file parses in browsers older than those we support, so that it can tell them so.

/** The last styles that we need to come to Safari, Chrome and Firefox. */
const NEEDED = ["(aspect-ratio: 1)", "(translate: 0)", "(color-scheme: dark)"];
const MODULES = Symbol.for("icegames.modules");

/**
 * Loads modules that arrive as text, each after those that it imports. The last one is the widget.
 * @param {Record<string, string>} sources
 */
export async function link(sources) {
  if (!NEEDED.every((style) => CSS.supports(style))) return { initialize: prepare, render: sayTooOld };
  const page = /** @type {any} */ (globalThis);
  /** Every widget on the page brings the same modules, and each is loaded once. @type {Map<string, string>} */
  const loaded = page[MODULES] || (page[MODULES] = new Map());
  /** @type {Record<string, string>} */
  const urls = {};
  let entry = "";
  for (const [name, source] of Object.entries(sources)) {
    const linked = source.replace(/\bfrom "icegames:([^"]+)/g, (_, imported) => `from "${urls[imported]}`);
    const code = `${linked}\n//# sourceURL=icegames/${name}`;
    entry = loaded.get(code) ?? URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    loaded.set(code, (urls[name] = entry));
  }
  const widget = (await import(entry)).default;
  /** @param {{model: any}} context */
  function initialize(context) {
    prepare(context);
    return widget.initialize && widget.initialize(context);
  }
  return { ...widget, initialize };
}

/** In a browser too old for it, anywidget gets this far and draws nothing. @param {{model: any}} context */
function prepare({ model }) {
  outlastSlowStart(model);
  if (!model.widget_manager) return;
  withLabels(model, (labels) =>
    warnIfTooOldForJupyter(labels["widget.too_old_for_jupyter"], labels["widget.dismiss"]),
  );
}

/** @param {{model: any, el: HTMLElement}} context */
function sayTooOld({ model, el }) {
  const notice = el.appendChild(document.createElement("p"));
  notice.setAttribute("role", "alert");
  withLabels(model, (labels) => (notice.textContent = labels["widget.too_old"]));
}

/** The texts may come after the widget. @param {any} model @param {(labels: Record<string, string>) => void} use */
function withLabels(model, use) {
  const look = () => {
    const labels = model.get("_labels");
    if (labels && labels["widget.too_old"]) use(labels);
  };
  model.on("change:_labels", look);
  look();
}

/**
 * anywidget 0.11 drops every message, for ever, to a widget whose script took over two seconds to load, as on a
 * busy computer. This takes the messages past that gate, and asks for any state that was missed.
 * @param {any} proxy
 */
function outlastSlowStart(proxy) {
  // Scripts get a proxy. Only an event hands over the model itself.
  proxy.on("change:_loaded", (/** @type {any} */ model) => {
    const receive = model && (Object.getPrototypeOf(Object.getPrototypeOf(model)) || {})._handle_comm_msg;
    if (!receive || !model.comm) return;
    model.comm.on_msg(receive.bind(model));
    model.comm.send({ method: "request_state" }, {});
  });
  proxy.set("_loaded", true);
}
