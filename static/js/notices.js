// The floating notice, and the strip that says how loading is going.

const KEYS_TO_REACH_IT = ["Tab", "Shift"];
const notice = document.getElementById("notice");
const loading = document.getElementById("loading");
let timer;

export function say(text, { brief = false } = {}) {
  clearTimeout(timer);
  notice.querySelector("[role=alert]").textContent = text;
  notice.classList.toggle("shown", !!text);
  if (brief) timer = setTimeout(say, 2500, "");
}

// A notice stays until the user does something else. Typing on isn't that: they may not have seen it.
notice.querySelector("button").addEventListener("click", () => say(""));
addEventListener("popstate", () => say(""));
for (const type of ["pointerdown", "keydown"]) {
  const dismiss = ({ target, key }) => {
    const typing = key && target.closest("input, textarea, [contenteditable]");
    const reaching = notice.contains(target) || KEYS_TO_REACH_IT.includes(key);
    if (key === "Escape" || !(typing || reaching)) say("");
  };
  document.addEventListener(type, dismiss, true);
}

export function showDownload({ received, total }) {
  const bar = loading.querySelector("progress");
  if (total) bar.value = received / total;
  else bar.removeAttribute("value");
  const amount = total ? `${Math.floor((100 * received) / total)}%` : `${(received / 1e6).toFixed(1)} MB`;
  loading.querySelector("span").textContent =
    received === total ? "Starting Python…" : `Loading Python… ${amount}`;
}
