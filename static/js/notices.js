// The floating notice, and the strip that says how loading is going.

const notice = document.getElementById("notice");
const loading = document.getElementById("loading");
let fromPython = "";
let timer;

export function say(text, { brief = false } = {}) {
  clearTimeout(timer);
  notice.querySelector("[role=alert]").textContent = text;
  notice.classList.toggle("shown", !!text);
  if (brief) timer = setTimeout(say, 2500, "");
}

/** Python repeats its notice in every reply; a dismissed one stays dismissed. */
export function relay(text) {
  if (text !== fromPython) say(text);
  fromPython = text;
}

notice.querySelector("button").addEventListener("click", () => say(""));
for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, (event) => {
    if (notice.contains(event.target) || (event.key && event.key !== "Escape")) return;
    say("");
    fromPython = "";
  });
}

export function showDownload(received, total) {
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const bar = loading.querySelector("progress");
  if (total) bar.value = received / total;
  const amount = total ? `${Math.floor((100 * received) / total)}%` : `${megabytes(received)} MB`;
  loading.querySelector("span").textContent =
    received === total ? "Starting Python…" : `Loading Python… ${amount}`;
}
