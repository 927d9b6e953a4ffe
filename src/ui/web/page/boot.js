// Says so if the page cannot start. This is no module, and is written for any browser.

(function () {
  var status = document.getElementById("status");
  var timer = 0;

  /** @param {string} text */
  function tell(text) {
    if (status) status.textContent = text;
  }

  /** @param {HTMLLinkElement} link */
  function hasLoaded(link) {
    try {
      return link.rel !== "stylesheet" || Boolean(link.sheet && link.sheet.cssRules.length);
    } catch (error) {
      return false;
    }
  }

  // A reload with no network would leave the browser's own error page, which never tries again.
  function reloadWhenReachable() {
    var styles = Array.from(document.querySelectorAll("link"));
    if (document.body.dataset.connection && styles.every(hasLoaded)) return;
    tell("Part of the page did not load. Trying again…");
    clearTimeout(timer);
    timer = setTimeout(function () {
      fetch("health").then(function () {
        location.reload();
      }, reloadWhenReachable);
    }, 3000);
  }

  // This came with Safari 15.4, Chrome 98 and Firefox 94.
  if (!("structuredClone" in window)) {
    tell("This browser is too old for the game. It needs Safari 15.4, Chrome 100 or Firefox 100.");
    return;
  }
  // By then every script has run or failed, and `main.js` has marked the body if it ran.
  addEventListener("load", reloadWhenReachable);
  // A request may also hang for ever. The slowest networks need much of this time.
  timer = setTimeout(reloadWhenReachable, 90000);
})();
