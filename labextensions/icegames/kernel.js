// Requests to a lesson's kernel. It keeps what each cell showed: that outlasts a reload, saved or not, and
// goes with a restart, exactly as the widgets do.

/** @typedef {Record<string, any[] | null>} Shown by cell that has run, its outputs if they hold a widget */

const SHOWN = 'get_ipython().__dict__.setdefault("_icegames_shown", {})';

/**
 * The reply to an execute request. It is sent again if another cell's error made the kernel drop it.
 * @param {any} kernel
 * @param {object} request
 * @param {{metadata?: object, follow?: (future: any) => void}} [options]
 * @returns {Promise<any>}
 */
export async function execute(kernel, request, { metadata, follow } = {}) {
  for (;;) {
    const future = kernel.requestExecute({ stop_on_error: false, ...request }, !follow, metadata);
    follow?.(future);
    const { content } = await future.done;
    if (!content.status.startsWith("abort")) return content;
  }
}

/** @param {any} kernel @param {Shown} shown */
export async function remember(kernel, shown) {
  // A JSON string is a Python string too.
  const code = `${SHOWN}.update(__import__("json").loads(${JSON.stringify(JSON.stringify(shown))}))`;
  await execute(kernel, { code, silent: true });
}

/** @param {any} kernel @returns {Promise<Shown>} */
export async function recall(kernel) {
  const shown = `__import__("IPython.display").display.JSON(${SHOWN})`;
  const reply = await execute(kernel, { code: "", silent: true, user_expressions: { shown } });
  return reply.user_expressions?.shown?.data?.["application/json"] ?? {};
}

/** The ids of the kernel's widgets. @param {any} kernel */
export async function widgetIds(kernel) {
  const { content } = await kernel.requestCommInfo({ target_name: "jupyter.widget" });
  return Object.keys(content.comms ?? {});
}
