// Every page works without this. It adds a shortcut, tidy addresses and a bound on the live tail.
const MAX_TAIL = 300;

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, textarea, select");
  if (event.key === "/" && !typing && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    document.querySelector("input[type=search]")?.focus();
  }
});

document.addEventListener("formdata", (event) => {
  for (const [name, value] of [...event.formData]) {
    if (value === "") {
      event.formData.delete(name);
    }
  }
});

document.addEventListener("htmx:afterRequest", (event) => {
  document.getElementById("offline").hidden = event.detail.successful === true;
});

document.addEventListener("htmx:afterSettle", () => {
  const tail = document.getElementById("tail");
  if (tail?.querySelector(".told")) {
    document.getElementById("none")?.remove();
    // What someone has opened is being read.
    [...tail.children].slice(MAX_TAIL).filter((row) => !row.querySelector("[open]")).forEach((row) => row.remove());
  }
});
