// Not a module, since a browser runs none from a file on disk.
if (location.protocol === "file:") document.querySelector("#from-disk")?.removeAttribute("hidden");
