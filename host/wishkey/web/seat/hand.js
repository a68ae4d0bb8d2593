// Giving and ranking: a label on each wish of a hand.
import { post } from "../framework/posting.js";
import { sessionStore } from "../framework/storage.js";
import { toast } from "../framework/toast.js";
import { hasVoice, hush, speak } from "../parts/voice.js";

function without(set, labels) {
  const left = [...set];
  for (const label of labels) if (left.includes(label)) left.splice(left.indexOf(label), 1);
  return left;
}

/** Give or rank. `picks` has [wish, label] in the order tapped, and survives a reload and a change of mind. */
export function setUpChoosing(form) {
  const giving = form.dataset.kind === "give";
  const sets = JSON.parse(form.dataset.sets); // of receivers, or of stars
  const choices = [...form.querySelectorAll(".choice")];
  const thumbs = [...form.querySelectorAll(".fan button")];
  // By the seat's own address, since players who pass the laptop round share this storage.
  const saved = JSON.parse(sessionStore.get(form.dataset.to) ?? "{}");
  let picks = saved.about === form.dataset.about ? saved.picks : [];

  const labelOf = (wish) => picks.find(([picked]) => picked === wish)?.[1];
  /** Return the legal sets of labels that hold all of these. */
  const fits = (labels) => sets.filter((set) => without(set, labels).length === set.length - labels.length);

  const buttonFor = (label) => choices[0].querySelector(`[value="${label}"]`);
  const pictureOf = (label) => buttonFor(label).firstElementChild.cloneNode(true);

  /** Show a label that is still to be given, or the labels of which one is. */
  function chip(labels) {
    const element = document.createElement("span");
    element.append(labels.map((label) => (giving ? buttonFor(label).title : `${label}★`)).join("/"));
    if (giving) element.prepend(pictureOf(labels[0]));
    element.translate = false;
    return element;
  }

  function show() {
    choices.forEach((choice, wish) => {
      const label = labelOf(wish);
      if (choice.dataset.label === String(label)) return;
      choice.dataset.label = label;
      for (const button of choice.querySelectorAll("button")) button.setAttribute("aria-pressed", label === Number(button.value));
      for (const holder of [choice, thumbs[wish]]) holder.querySelector(".tag").replaceChildren(label === undefined ? "" : pictureOf(label));
    });
    const labels = picks.map(([, label]) => label);
    const ways = fits(labels).map((set) => without(set, labels));
    const missing = ways[0].map((_, index) => chip([...new Set(ways.map((way) => way[index]))]));
    const left = form.querySelector(".left");
    left.replaceChildren(...(missing.length ? [left.dataset.lead, ...missing.flatMap((one) => [" ", one])] : []));
    const button = form.querySelector(".send button");
    button.hidden = button.disabled = missing.length > 0;
    sessionStore.set(form.dataset.to, JSON.stringify({ about: form.dataset.about, picks }));
  }

  function tap(wish, label) {
    const wasPicked = labelOf(wish) === label;
    picks = picks.filter(([picked]) => picked !== wish);
    if (wasPicked) return;
    // With no room left for the label, the oldest pick that is in its way gives up its own.
    const hasRoom = (kept) => fits([...kept.map(([, each]) => each), label]).length > 0;
    if (!hasRoom(picks)) {
      const oldest = picks.find((pick) => hasRoom(picks.filter((other) => other !== pick)));
      picks = picks.filter((pick) => pick !== oldest);
    }
    picks.push([wish, label]);
  }

  form.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.matches(".labels button")) {
      tap(choices.indexOf(button.closest(".choice")), Number(button.value));
      show();
    } else if (thumbs.includes(button)) {
      const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
      choices[thumbs.indexOf(button)].scrollIntoView({ behavior, inline: "center", block: "nearest" });
    } else if (button?.matches("[data-read]")) {
      if (!hasVoice()) toast(button.dataset.noVoice);
      hush();
      for (const wish of form.querySelectorAll(".wish")) speak(wish.textContent);
    }
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const byLabel = [...picks].sort((one, other) => one[1] - other[1]); // as the receivers are
    const facts = giving ? { cards: byLabel.map(([wish]) => wish) } : { stars: choices.map((_, wish) => labelOf(wish)) };
    post(form.dataset.to, { do: form.dataset.kind, turn: form.closest("main").dataset.turn, ...facts }, form);
  });
  const inMiddle = new IntersectionObserver(
    (changes) => changes.forEach(({ target, isIntersecting }) => thumbs[choices.indexOf(target)].setAttribute("aria-current", isIntersecting)),
    { root: form.querySelector(".hand"), rootMargin: "0px -49%" },
  );
  for (const choice of choices) inMiddle.observe(choice);
  show();
}
