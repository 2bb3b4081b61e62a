import Stream from "readable-stream/lib/stream.js";
import { withMissing } from "../missing.js";

export default withMissing("stream", Stream, {
  "Use two PassThrough streams.": "duplexPair",
});
