// The join page changes language where it stands, so that what has been typed stays.
import { redraw } from "../framework/live.js";
import { request } from "../framework/request.js";
import { toast, words } from "../framework/toast.js";

document.querySelector("header").addEventListener("change", async ({ target }) => {
  const address = new URL(location);
  address.searchParams.set("language", target.value);
  const response = await request(address);
  if (address.searchParams.get("language") !== target.value) return; // another has been picked since
  if (!response) return target.form.reset(), toast(words("unanswered"));
  const live = new DOMParser().parseFromString(response.text, "text/html").querySelector(".joining form")?.closest("#live");
  if (!live) return location.assign(address); // it has a seat by now, or is refused
  history.replaceState(null, "", address);
  redraw(live);
});
