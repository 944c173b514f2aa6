/**
 * Loads modules that arrive as text, each after those that it imports. The last one is the widget.
 * @param {Record<string, string>} sources
 */
export async function link(sources) {
  const page = /** @type {any} */ (globalThis);
  /** Every widget on the page brings the same modules, and each is loaded once. @type {Map<string, string>} */
  const loaded = (page[Symbol.for("icegames.modules")] ??= new Map());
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
    outlastSlowStart(context.model);
    return widget.initialize?.(context);
  }
  return { ...widget, initialize };
}

/**
 * anywidget 0.11 drops every message, for ever, to a widget whose script took over two seconds to load, as on a
 * busy computer. This takes the messages past that gate, and asks for any state that was missed.
 * @param {any} proxy
 */
function outlastSlowStart(proxy) {
  // Scripts get a proxy. Only an event hands over the model itself.
  proxy.on("change:_loaded", (/** @type {any} */ model) => {
    const receive = model && Object.getPrototypeOf(Object.getPrototypeOf(model))?._handle_comm_msg;
    if (!receive || !model.comm) return;
    model.comm.on_msg(receive.bind(model));
    model.comm.send({ method: "request_state" }, {});
  });
  proxy.set("_loaded", true);
}
