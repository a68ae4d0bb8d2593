// A WebSocket that notices when it has died, says so, and comes back by itself.
// A dead one can read OPEN for ever, so only hearing from the laptop counts. See stream.py.
import { fetchInTime } from "./request.js";
import { stand } from "./toast.js";

const GONE = 4404;
const STOPPED = 4410;
const SILENCE_MS = 3500; // three missed heartbeats
const BEAT_MS = 1500; // one, and some slack
const GLANCE_MS = 700;
const RETRY_MS = 500;

/**
 * Call `onMessage` with each message. Returns a function that sends fields the other way.
 * The document hears "disconnected" when the laptop closes the socket.
 */
export function connect(path, onMessage) {
  const sockets = new Set();
  let current = null; // the one that has been heard
  let heardAt = Date.now(); // not performance.now(), which may stand still while a phone sleeps
  let isStopped = false;
  let timer;

  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function keepOnly(kept) {
    current = kept;
    for (const socket of sockets) {
      if (socket === kept) continue;
      socket.onmessage = socket.onclose = null;
      socket.close();
      sockets.delete(socket);
    }
  }

  const sayLost = () => stand(sockets, isStopped ? "stopped" : "offline");

  function startAgain() {
    keepOnly(null);
    sayLost();
    open(SILENCE_MS);
  }

  // After each refused WebSocket, Firefox holds the next one back for longer, up to a minute.
  async function knock() {
    const mine = timer;
    const answer = await fetchInTime("/static/framework/icon.svg", { method: "HEAD" }, SILENCE_MS);
    if (timer !== mine) return;
    if (answer) open(SILENCE_MS);
    else after(RETRY_MS, knock);
  }

  function open(patienceMs) {
    const socket = new WebSocket(`ws://${location.host}${path}${path.includes("?") ? "&" : "?"}beat`);
    sockets.add(socket);
    after(patienceMs, startAgain);
    socket.onmessage = ({ data }) => {
      keepOnly(socket);
      [heardAt, isStopped] = [Date.now(), false];
      after(SILENCE_MS, startAgain);
      stand(sockets);
      if (data) onMessage(data);
    };
    socket.onclose = ({ code }) => {
      keepOnly(null);
      document.dispatchEvent(new Event("disconnected"));
      if (code === GONE) return clearTimeout(timer), location.reload();
      isStopped ||= code === STOPPED;
      sayLost();
      after(RETRY_MS, knock);
    };
  }

  /** Race a new socket against the old one, which may have died while nobody was looking. */
  function check() {
    if (document.hidden) return;
    if (!current || Date.now() - heardAt > BEAT_MS) return startAgain();
    if (sockets.size === 1) open(GLANCE_MS);
  }

  document.addEventListener("visibilitychange", check);
  window.addEventListener("pageshow", (event) => event.persisted && check());
  window.addEventListener("online", check);
  open(SILENCE_MS);

  return (fields) => {
    const socket = current ?? [...sockets][0];
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(fields));
  };
}
