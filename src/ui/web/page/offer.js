// What can be picked just now: a heading, perhaps a question, and the choices.

/** @import { Choice, Offer, Question, State } from "./types.js" */

import { pick } from "./actions.js";
import { find, guard, isNew, make, write } from "./dom.js";
import { keepKey, keyOf } from "./keys.js";
import { linkIn } from "./links.js";
import { latestView } from "./session.js";
import { update } from "./state.js";

const section = find("offer", HTMLElement);
const choices = find("choices", HTMLElement);
const questionForm = find("question", HTMLFormElement);
const answer = find("answer", HTMLInputElement);
const loginForm = find("login", HTMLFormElement);
const password = find("password", HTMLInputElement);
const showKey = find("show-key", HTMLElement);

/**
 * @param {State} state
 * @param {Offer | null} offer
 */
export function drawOffer({ connection, dialogs, last, pressed, view }, offer) {
  const { question } = offer ?? {};
  const open = dialogs.at(-1);
  section.hidden = !offer;
  write(find("heading", HTMLElement), offer?.heading ?? "");
  // A page that is cut off does not know what is still so.
  write(find("detail", HTMLElement), (connection.state === "live" && offer?.detail) || "");
  write(find("report", HTMLElement), open?.text ?? "");

  loginForm.hidden = question?.kind !== "key";
  questionForm.hidden = !question || !loginForm.hidden;
  // A name that is half typed stays when she goes on to register it.
  const isNewKind = isNew(section, question?.kind);
  for (const form of [questionForm, loginForm]) {
    if (isNewKind) form.reset();
    form.onsubmit = (event) => {
      event.preventDefault();
      if (question) void (form === loginForm ? logIn(question) : reply(question));
    };
  }
  answer.setAttribute("aria-label", question?.kind ?? "");

  const key = open?.dialog === "log_out" ? keyOf(last?.name) : null;
  showKey.hidden = !key;
  showKey.onclick = () => update({ key });
  const shown = offer?.choices.filter(({ look }) => look !== "on_own_turn" || view?.game?.turn);
  drawChoices(shown ?? [], offer?.usual, pressed);
}

/**
 * A button that stays keeps its element, and with it the focus.
 * @param {Choice[]} all
 * @param {number | undefined} usual
 * @param {string | null} pressed
 */
function drawChoices(all, usual, pressed) {
  all.forEach((choice, index) => {
    let button = /** @type {HTMLElement | undefined} */ (choices.children[index]);
    if (button?.textContent !== choice.label) {
      const fresh = make("button", "");
      write(fresh, choice.label);
      guard(fresh);
      if (button) button.replaceWith(fresh);
      else choices.append(fresh);
      button = fresh;
    }
    button.classList.toggle("primary", index === usual);
    button.classList.toggle("quiet", choice.look === "minor");
    button.classList.toggle("pressed", choice.label === pressed);
    if (choice.look?.endsWith("chosen"))
      button.setAttribute("aria-pressed", String(choice.look === "chosen"));
    button.onclick = () => pick(choice);
  });
  for (const extra of [...choices.children].slice(all.length)) extra.remove();
}

/** @param {Question} question */
function reply({ kind, command, opens }) {
  const typed = answer.value.trim();
  // A friend sends a whole link or a whole line, and that is what gets pasted.
  const room = linkIn(typed)?.name ?? typed.replace(/^\/?(join|watch)\s+/i, "");
  const word = kind === "room" ? room : typed;
  return word && pick({ label: "OK", lines: [`${command} ${word}`], opens });
}

/** @param {Question} question */
async function logIn({ command, opens }) {
  const key = password.value.replace(/^.*login\s/i, "").trim();
  const stays = find("stay", HTMLInputElement).checked;
  if (!(await pick({ label: "OK", lines: [`${command} ${key}`], opens }))) return;
  const { name } = (await latestView()).frame;
  if (name) keepKey({ name, key }, stays);
}
