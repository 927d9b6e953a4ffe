// What can be picked just now: a heading, perhaps a question, and the choices.

/** @import { Choice, Offer } from "./types.js" */

import { find, guard, isNew, make, write } from "./dom.js";

const heading = find("heading", HTMLElement);
const choices = find("choices", HTMLElement);
const form = find("question", HTMLFormElement);
const answer = find("answer", HTMLInputElement);
const stay = find("stay", HTMLInputElement);

/** @type {Offer["question"]} */
let question = null;
/** @type {(choice: Choice) => void} */
let pick = () => undefined;

/**
 * @param {(choice: Choice) => void} onPick
 * @param {(choice: Choice, key: string, stays: boolean) => void} onLogin
 */
export function listenToOffer(onPick, onLogin) {
  pick = onPick;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const word = answer.value.trim();
    if (!question || !word) return;
    const choice = { label: word, lines: [`${question.command} ${word}`], opens: question.opens };
    if (question.label === "key") onLogin(choice, word, stay.checked);
    else pick(choice);
  });
}

/**
 * @param {Offer} offer
 * @param {string} page
 */
export function drawOffer(offer, page) {
  write(heading, offer.heading);
  question = offer.question;
  form.hidden = !question;
  find("stay-after-login", HTMLElement).hidden = question?.label !== "key";
  if (isNew(form, [page, question]) && question) {
    form.reset();
    answer.setAttribute("aria-label", question.label);
    answer.focus();
  }

  // A button that stays keeps its element, and with it the focus.
  offer.choices.forEach((choice, index) => {
    const old = choices.children[index];
    const button = old instanceof HTMLButtonElement ? old : choices.appendChild(make("button", ""));
    const isSame = button.textContent === choice.label;
    if (!isSame && document.activeElement === button) button.blur();
    if (!isSame) guard(button);
    write(button, choice.label);
    button.classList.toggle("primary", index === offer.usual);
    button.ariaPressed = choice.is_chosen === undefined ? null : String(choice.is_chosen);
    button.onclick = () => {
      pick(choice);
    };
  });
  for (const extra of [...choices.children].slice(offer.choices.length)) extra.remove();
}
