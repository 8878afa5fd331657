// A classic script, so that a browser which cannot load the modules still says why.
(function () {
  var words = document.getElementById("words");
  if (location.protocol === "file:") return;
  if (!window.isSecureContext) {
    words.textContent =
      "The game needs an address that begins with https. " +
      "Without one, a browser cannot keep two tabs from spoiling each other's saves.";
  } else if (!(window.WebAssembly && window.Worker && navigator.locks)) {
    words.textContent =
      "This browser cannot run the game, which needs WebAssembly, Web Workers and Web Locks. " +
      "Try a recent one.";
  } else {
    var script = document.createElement("script");
    var failed = function () {
      words.textContent = "The game could not be loaded. Check the connection, and reload.";
    };
    words.textContent = "Loading…";
    script.type = "module";
    script.src = new URL("main.js", document.currentScript.src);
    script.onerror = failed;
    window.onerror = function (message) {
      words.textContent = "This browser could not start the game: " + message;
    };
    document.head.appendChild(script);
  }
})();
