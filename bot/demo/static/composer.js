// Commands that are picked, or typed in full. The server reads typed options: see commands.py.
import { commandPicker, ui } from "/app.js";

const problem = document.getElementById("demo-problem");
ui.composerForm.before(problem);

export function showProblem(text) {
  problem.textContent = text;
  problem.hidden = !text;
}

// Left to itself, Enter would only pick the command from the list, and Send would not even do that.
function runListedCommand(event) {
  if (commandPicker.status().state !== "browsing") return;
  const typed = ui.composer.value.trim().toLowerCase();
  const name = [...ui.composerForm.querySelectorAll(".command-entry strong")].find((each) => each.textContent === typed);
  if (!name) return;
  event.preventDefault();
  event.stopPropagation();
  name.click();
  // If the command lacks something, such as a file, the picker now asks for it.
  ui.composerForm.requestSubmit();
}

ui.composerForm.addEventListener("keydown", (event) => event.key === "Enter" && runListedCommand(event), true);
ui.send.addEventListener("click", runListedCommand);

// A field that loses the focus complains that it is empty, before the tap has filled it.
ui.composerForm.addEventListener("mousedown", (event) => {
  if (event.target.closest(".command-suggestion")) event.preventDefault();
});

// A field shows the name of what was picked for it. simcord shows the value, such as "#2" for a seat.
const picked = new Map();
ui.composerForm.addEventListener("click", ({ target }) => {
  if (target.closest(".command-entry")) picked.clear();
  const suggestion = target.closest(".command-suggestion");
  if (!suggestion) return;
  const name = suggestion.querySelector(".command-suggestion-label").textContent;
  picked.set(`${commandPicker.status().draft.focusedOption}:${suggestion.dataset.value}`, name);
  // A field that kept the focus would open its suggestions again.
  document.activeElement.blur();
}, true);
// With no field left to fill, the command takes the focus, so that Enter sends it.
ui.composerForm.addEventListener("click", ({ target }) => {
  if (!target.closest(".command-suggestion") || commandPicker.status().draft.focusedOption) return;
  ui.composerForm.querySelector(".command-chip").focus();
  ui.composerForm.querySelector(".command-row > :last-child").scrollIntoView({ block: "nearest" });
});
new MutationObserver(() => {
  for (const field of ui.composerForm.querySelectorAll(".command-option-input:not(:focus)")) {
    const name = picked.get(`${field.dataset.option}:${field.value}`);
    if (!name) continue;
    field.value = name;
    field.style.width = `${name.length + 1}ch`;
  }
}).observe(ui.composerForm, { childList: true, subtree: true });

// As on Discord, a tap on a command in a message types it.
ui.messageList.addEventListener("click", ({ target }) => {
  if (!target.matches(".command-mention")) return;
  commandPicker.exit();
  ui.composer.value = target.textContent;
  ui.composer.dispatchEvent(new Event("input", { bubbles: true }));
  ui.composer.focus();
});
