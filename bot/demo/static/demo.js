// Puts the demo's parts around simcord's page, and redraws them when the server has news.
import { dispatch, presentation, selections, state, ui, workbench } from "/app.js";
import { showProblem } from "./composer.js";
import "./deadlines.js";
import { drawNavigation } from "./navigation.js";
import { drawNotifications } from "./notifications.js";
import { followNewest } from "./scrolling.js";

const wait = document.getElementById("demo-wait");
let drawn = "";
let labels = null;

function draw(snapshot) {
  const { demo, viewerId, channelId } = snapshot;
  followNewest(snapshot);
  const news = JSON.stringify([demo, viewerId, channelId]);
  if (news === drawn) return;
  drawn = news;
  labels = demo.labels;
  document.documentElement.lang = snapshot.profile.locale;
  wait.textContent = labels.wait;
  ui.send.dataset.label = labels.send;
  drawNavigation(snapshot);
  drawNotifications(demo);
}

function problem() {
  if (state.closed || ["error", "uncertain"].includes(state.transport.state)) return labels.stopped;
  const failed = state.lastAction && state.lastAction.settlement !== "settled";
  return state.snapshot?.demo.problem || (failed ? labels.failed : "");
}

const drawSimcordsPart = workbench.update;
workbench.update = (snapshot, status) => {
  drawSimcordsPart(snapshot, status);
  draw(snapshot);
};
workbench.admission = ({ blocked }) => {
  document.body.classList.toggle("is-busy", blocked);
  if (labels) showProblem(problem());
};
// simcord remembers a pick by its place in the message, and would hand it to the next list in that place.
const updateLists = selections.observe;
selections.observe = (...news) => {
  if (state.pendingAction?.kind === "select") selections.reset();
  updateLists(...news);
};
const applyProfile = presentation.update;
presentation.update = (snapshot, generation) => {
  snapshot.profile.timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  applyProfile(snapshot, generation);
};
// The style sheet sizes the page, and fonts load when they are needed: all of them weigh 30 MB.
presentation.observe = () => {};
presentation.fonts = () => document.fonts.ready;

document.title = "Spasmager";
wait.addEventListener("click", () => dispatch("refresh"));
