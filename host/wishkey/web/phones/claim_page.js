// Once the phone has its seat the laptop ends the stream, and the reload that follows leads there.
import { follow } from "../framework/live.js";

follow(`${location.pathname}/live`, () => {});
