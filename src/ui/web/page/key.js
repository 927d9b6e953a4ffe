// A login key, which stays on the screen until the player has said what becomes of it.

/** @import { State } from "./types.js" */

import { find, offerToCopy, write } from "./dom.js";
import { keepKey, saveShownKey } from "./keys.js";
import { state, update } from "./state.js";

const form = find("key-form", HTMLFormElement);
const field = find("key", HTMLInputElement);

offerToCopy(find("copy-key", HTMLButtonElement), field);
// Enter in a field would press the first button, and neither choice may be made by accident.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
});
// The key does not outlast its tab, so the browser is to ask before it closes that.
addEventListener("beforeunload", (event) => state.key && event.preventDefault());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (state.key) keepKey(state.key, event.submitter?.id === "keep-key");
  // Chrome saves a password that nobody typed only when it is asked to.
  const { PasswordCredential } = /** @type {any} */ (window);
  if (PasswordCredential)
    navigator.credentials.store(new PasswordCredential(form)).catch(() => null);
  saveShownKey(null);
  update({ key: null });
});

/** @param {State} state */
export function drawKey({ key, view }) {
  const shown = view && key;
  form.hidden = !shown;
  write(find("key-heading", HTMLElement), shown ? `${shown.name} is yours` : "");
  write(find("key-caveat", HTMLElement), view?.frame.caveat ?? "");
  // The last two are out of sight, and are what a password manager offers to save.
  field.value = find("key-password", HTMLInputElement).value = shown?.key ?? "";
  find("key-owner", HTMLInputElement).value = shown?.name ?? "";
}
