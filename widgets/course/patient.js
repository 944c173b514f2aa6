/**
 * anywidget drops every message, for ever, to a widget whose script took over two seconds to load, as happens when
 * a busy computer starts a whole lesson. This takes the messages past that gate, and asks for any state missed.
 * Call it from `initialize`.
 * @param {{model: any}} context
 */
export function outlastSlowStart({ model: proxy }) {
  // Scripts get a proxy. Only an event hands over the model itself.
  proxy.on("change:_loaded", (/** @type {any} */ model) => {
    const receive = model && Object.getPrototypeOf(Object.getPrototypeOf(model))?._handle_comm_msg;
    if (!receive || !model.comm) return;
    model.comm.on_msg(receive.bind(model));
    model.comm.send({ method: "request_state" }, {});
  });
  proxy.set("_loaded", true);
}
