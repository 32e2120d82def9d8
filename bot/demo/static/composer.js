// Commands that are typed in full. The server reads those with options: see commands.py.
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

// As on Discord, a tap on a command in a message types it.
ui.messageList.addEventListener("click", ({ target }) => {
  if (!target.matches(".command-mention")) return;
  commandPicker.exit();
  ui.composer.value = target.textContent;
  ui.composer.dispatchEvent(new Event("input", { bubbles: true }));
  ui.composer.focus();
});
