// Written into the page itself, in old JavaScript, so that it works even when the other scripts cannot load or run.
addEventListener(
  "error",
  function (event) {
    var unreadable = event.error instanceof SyntaxError;
    var reason = document.getElementById("reason");
    if (!reason || document.body.getAttribute("data-state") !== "loading") return;
    if (!unreadable && !(event.target instanceof HTMLScriptElement)) return;
    reason.textContent = reason.getAttribute(unreadable ? "data-too-old" : "data-download-failed");
    document.body.setAttribute("data-state", "failed");
  },
  true
);
addEventListener("click", function (event) {
  if (event.target instanceof HTMLElement && event.target.id === "retry") location.reload();
});
