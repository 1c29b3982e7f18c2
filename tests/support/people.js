// What a person can see of the table, for people.py. It runs before the page's own scripts.

const STALEST_MS = 1300;
const fields = (text) => Object.fromEntries(new URLSearchParams(text.replace(/;/g, "&")));

// What a button reads as: its action, with whose turn or which place it is for.
function actionsOf(button) {
  const form = new FormData(button.form);
  const turn = fields(form.get("turn") ?? "");
  const placed = button.closest("in-order")?.querySelectorAll("[data-place]:not([data-place=''])");
  if (placed) turn.place = placed.length + 1;
  const started = document.querySelector("[form=act][name=seen]").value.split(".")[2];
  return button.value.split("|").map((action) => ({ started, ...turn, ...fields(action) }));
}

function kindOf(control) {
  if (control.closest("#notices")) return "notice";
  if (control.closest("#pad")) return control.dataset.key ?? (control.name ? "OK" : "other");
  if (control.closest(".undo")) return "undo";
  if (control.closest(".deck")) return "card";
  if (control.matches("#opener, #drawn .pick, .turns label")) return "aim";
  if (control.matches("[data-keypad] [href^='?']")) return "cell";
  if (control.matches(".dock .main[name=do]:not(.waiting)")) return "due";
  return control.matches(".dock :is([name=do], [data-ask])") ? "not due" : "other";
}

window.look = () => {
  window.lookedAt = Date.now();
  window.wasTooLate = false;
  const controls = [];
  for (const control of document.querySelectorAll("main :is(a, button, label)")) {
    const { x, y, width, height } = control.getBoundingClientRect();
    const spot = [x + width / 2, y + height / 2];
    if (!width || control.disabled || !control.contains(document.elementFromPoint(...spot)))
      continue;
    const acts = control.name === "do" && !control.closest("#pad");
    controls.push({ spot, kind: kindOf(control), actions: acts ? actionsOf(control) : [] });
  }
  const pad = document.querySelector("#pad:not([hidden])");
  return {
    controls,
    pad: pad && { ...actionsOf(pad.querySelector(".main"))[0], points: pad.points.value },
    isWaiting: Object.keys(localStorage).some(
      (key) => /^outbox/.test(key) && localStorage[key] !== "[]",
    ),
    refusals: JSON.parse(sessionStorage.refusals ?? "[]"),
  };
};

// On a busy machine a tap may come later than any person's would. It then isn't made at all.
addEventListener(
  "click",
  (event) => {
    window.wasTooLate = Date.now() - window.lookedAt > STALEST_MS;
    if (!window.wasTooLate) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);

// The time of each refusal that is shown. News, and a notice that is reworded, are none.
const noticed = new Set();
new MutationObserver((changes) => {
  for (const node of changes.flatMap((change) => [...change.addedNodes])) {
    const name = node.dataset?.key ?? node;
    const isRefusal = node.matches?.("#notices > :not(#question), #news > :not([data-of-table])");
    if (!isRefusal || noticed.has(name) || node.textContent.startsWith("Undone")) continue;
    noticed.add(name);
    const times = JSON.parse(sessionStorage.refusals ?? "[]");
    sessionStorage.refusals = JSON.stringify([...times, Date.now() / 1000]);
  }
}).observe(document, { childList: true, subtree: true });
