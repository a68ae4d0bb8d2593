// Requests to the laptop, with a timeout.
import { stand } from "./toast.js";

export const PATIENCE_MS = 8000;
const SLOW_MS = 400; // anything quicker would only flicker

/** Resolve to `{ ok, text }`, or to null if no whole answer comes in time. */
export async function fetchInTime(address, options = {}, patienceMs = PATIENCE_MS) {
  const stop = new AbortController(); // iOS 15 has no AbortSignal.timeout
  const timer = setTimeout(() => stop.abort(), patienceMs);
  try {
    const response = await fetch(address, { ...options, signal: stop.signal });
    return { ok: response.ok, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** The same, for something that a player is waiting for: the page says so if it is slow. */
export async function request(address, options, patienceMs) {
  const owner = {};
  const timer = setTimeout(stand, SLOW_MS, owner, "sending");
  const response = await fetchInTime(address, options, patienceMs);
  clearTimeout(timer);
  stand(owner);
  return response;
}

/** Post a body. Resolves to the fields of the laptop's answer and `ok`, or to null. */
export async function submit(address, body, patienceMs) {
  const response = await request(address, { method: "POST", body }, patienceMs);
  try {
    return response && { ...JSON.parse(response.text), ok: response.ok };
  } catch {
    return null;
  }
}
