// Written into the page itself, in old JavaScript, so that it works even when the other scripts cannot load or run.
(function () {
  var STALL_SECONDS = 45;

  /** @param {string} message The name of one that the page holds. */
  function fail(message) {
    var reason = document.getElementById("reason");
    if (!reason || document.body.getAttribute("data-state") !== "loading") return;
    reason.textContent = reason.getAttribute("data-" + (location.protocol === "file:" ? "from-disk" : message));
    document.body.setAttribute("data-state", "failed");
  }

  /** Counts its calls and reads no clock, so that a slow start or a sleeping phone is not taken for a stall. */
  function watchProgress() {
    var last = "";
    var stillFor = 0;
    var timer = setInterval(function () {
      var bar = document.getElementById("progress");
      var now = (bar && bar.getAttribute("value")) || "";
      stillFor = now === last ? stillFor + 1 : 0;
      last = now;
      if (stillFor >= STALL_SECONDS) fail("download-failed");
      if (document.body.getAttribute("data-state") !== "loading") clearInterval(timer);
    }, 1000);
  }

  // Someone who has a room's link is not offered the games, since choosing one would leave the room's address.
  if (document.querySelector("base[href^='..']")) document.documentElement.className = "room";
  addEventListener(
    "error",
    function (event) {
      if (event.error instanceof SyntaxError) fail("too-old");
      else if (event.target instanceof HTMLScriptElement) fail("download-failed");
    },
    true
  );
  // Modules hold up DOMContentLoaded, and this comes before them.
  document.addEventListener("readystatechange", function () {
    if (document.readyState !== "interactive") return;
    if ("noModule" in HTMLScriptElement.prototype) watchProgress();
    else fail("too-old");
  });
  addEventListener("click", function (event) {
    if (event.target instanceof HTMLElement && event.target.id === "retry") location.reload();
  });
})();
