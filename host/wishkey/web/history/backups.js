// Sends a chosen backup to the laptop, which then asks whether to restore it.
import { submit } from "../framework/request.js";
import { words } from "../framework/toast.js";

const UPLOAD_MS = 120_000;

document.getElementById("backup-file").addEventListener("change", async ({ target }) => {
  if (!target.files.length) return;
  const answer = await submit("/restore", target.files[0], UPLOAD_MS);
  target.value = "";
  if (answer?.go) return location.assign(answer.go);
  const textContent = answer?.message ?? words("unanswered");
  Object.assign(document.getElementById("not-a-backup"), { textContent, hidden: false });
});
