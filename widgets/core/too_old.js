// Not a module, and in the syntax of 2009: it must run where nothing else does.

/**
 * Says across the top of the page, once, that this browser lacks what Jupyter's widgets need.
 * Of all that they need, `AbortSignal.any` came last in every browser.
 * @param {string} text
 * @param {string} dismiss the button's label
 */
function warnIfTooOldForJupyter(text, dismiss) {
  if ((window.AbortSignal && "any" in AbortSignal) || document.getElementById("ig-too-old")) return;
  var notice = document.createElement("div");
  notice.id = "ig-too-old";
  notice.setAttribute("role", "alert");
  notice.style.cssText =
    "position:fixed;top:0;left:0;right:0;z-index:2147483647;padding:16px;" +
    "background:#ffefc9;color:#1b2a38;font:16px/1.45 sans-serif";
  notice.textContent = text;
  var button = notice.appendChild(document.createElement("button"));
  button.textContent = dismiss;
  button.style.cssText = "margin-left:12px;min-height:44px;font:inherit";
  button.onclick = function () {
    notice.style.display = "none";
  };
  document.body.appendChild(notice);
}
