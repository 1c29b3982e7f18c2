// What a person can see of the table, for people.py. It runs before the page's own scripts.

const STALEST_MS = 1150;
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
  if (control.closest("#notices, #question")) return "notice";
  if (control.closest("#pad")) return control.dataset.key ?? (control.name ? "OK" : "other");
  if (control.closest(".spent")) return "other";
  if (control.closest(".undo")) return "undo";
  if (control.closest(".deck")) return "card";
  if (control.matches("#opener, #drawn .pick, .turns label")) return "aim";
  if (control.matches("[data-keypad] [href^='?']")) return "cell";
  if (control.matches(".dock .main[name=do]:not(.waiting)")) return "due";
  return control.matches(".dock :is([name=do], [data-ask])") ? "not due" : "other";
}

window.look = () => {
  window.lookedAt = Date.now();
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
    notes: window.notes,
    refusedKeys: JSON.parse(sessionStorage.refusedKeys ?? "[]"),
  };
};

// On a busy machine a tap may come later than any person's would. It then isn't made at all.
addEventListener(
  "click",
  (event) => {
    window.lastTap = { wasTooLate: Date.now() - window.lookedAt > STALEST_MS };
    if (!window.lastTap.wasTooLate) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);

window.lastTap = {};
window.notes = 0;
document.addEventListener("tapped", (event) => {
  queueMicrotask(() => {
    if (!event.defaultPrevented) window.lastTap.key = event.detail.tap.key;
  });
});

// A tap is refused at once in a passing note, or later in a notice that bears its key.
new MutationObserver((changes) => {
  for (const node of changes.flatMap((change) => [...change.addedNodes])) {
    if (node.matches?.("#notices > *")) {
      const keys = JSON.parse(sessionStorage.refusedKeys ?? "[]");
      sessionStorage.refusedKeys = JSON.stringify([...keys, node.dataset.key]);
    } else if (
      node.matches?.("#news > :not([data-about=table])") &&
      !/^(Undone|“)/.test(node.textContent)
    ) {
      window.notes++;
      window.lastTap.wasNoted = !window.lastTap.key;
    }
  }
}).observe(document, { childList: true, subtree: true });
