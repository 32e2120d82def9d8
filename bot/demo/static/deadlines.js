// Says how long is left. simcord words it once, and calls any 36 hours "the day after tomorrow".
import { state, timeline, ui } from "/app.js";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

function inWords(left, locale) {
  const distance = Math.abs(left);
  const [unit, length] = distance < HOUR ? ["minute", MINUTE] : distance < 2 * DAY ? ["hour", HOUR] : ["day", DAY];
  return new Intl.RelativeTimeFormat(locale).format(Math.round(left / length), unit);
}

// A drawn time does not say which style it has, but the tokens that it was drawn from do.
function relativeMoments(part) {
  if (!part || typeof part !== "object") return [];
  if (part.type === "timestamp") return part.style === "R" ? [part.unix * 1000] : [];
  return Object.values(part).flatMap(relativeMoments);
}

const finishDrawing = timeline.ready;
timeline.ready = () => {
  const { locale, presentationTime } = state.profile;
  const relative = relativeMoments(state.snapshot?.messages);
  for (const time of ui.messageList.querySelectorAll(".discord-timestamp")) {
    const moment = Date.parse(time.dateTime);
    if (relative.includes(moment)) time.textContent = inWords(moment - Date.parse(presentationTime), locale);
  }
  finishDrawing();
};
