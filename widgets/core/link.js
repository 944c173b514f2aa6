/**
 * Loads modules that arrive as text, each after those that it imports, and returns the last one's default.
 * @param {Record<string, string>} sources
 */
export async function link(sources) {
  /** @type {Record<string, string>} */
  const urls = {};
  let entry = "";
  for (const [name, source] of Object.entries(sources)) {
    const linked = source.replace(/(?<=\bfrom ")icegames:([^"]+)/g, (_, imported) => urls[imported]);
    const code = `${linked}\n//# sourceURL=icegames/${name}`;
    entry = urls[name] = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  }
  try {
    return (await import(entry)).default;
  } finally {
    Object.values(urls).forEach((url) => URL.revokeObjectURL(url));
  }
}
