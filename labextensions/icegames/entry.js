// What Jupyter expects of a prebuilt extension: `init` is handed its packages, and `get` gives the plugins.
// No file is under static/, which browsers are told to cache for a year.
{
  /** @type {Record<string, Record<string, {get: () => Promise<() => any>}>>} */
  let packages = {};
  const page = /** @type {any} */ (window);
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB.icegames = {
    init: (/** @type {typeof packages} */ shared) => void (packages = shared),
    async get() {
      const { plugins } = await import("./plugins.js");
      const [translation] = Object.values(packages["@jupyterlab/translation"] ?? {});
      const module = { __esModule: true, default: plugins((await translation?.get())?.()) };
      return () => module;
    },
  };
}
