// Phones that ask for a seat. An open dialog covers the page, so it gets a copy of their requests.

const copy = Object.assign(document.createElement("aside"), { className: "claims", ariaLive: "polite" });
copy.dataset.unmanaged = "";
let copied = "";

function showClaims() {
  const claims = [...document.querySelectorAll("#notices .claim")];
  const dialog = document.querySelector("dialog[open]");
  if (!dialog || !claims.length) return copy.remove();
  if (copy.parentNode !== dialog) dialog.append(copy);
  const html = claims.map((claim) => claim.outerHTML).join("");
  if (html === copied) return; // or a button would lose the focus
  copied = html;
  copy.replaceChildren(...claims.map((claim) => claim.cloneNode(true)));
  for (const claim of copy.children) claim.removeAttribute("id");
}

document.addEventListener("drawn", showClaims);
new MutationObserver(showClaims).observe(document.body, { subtree: true, attributeFilter: ["open"] });
