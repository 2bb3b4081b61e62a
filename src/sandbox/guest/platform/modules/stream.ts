import Stream from "readable-stream/lib/stream.js";
import { withMissing } from "gradebox:runtime";

export default withMissing("stream", Stream, {
  "Use two PassThrough streams.": "duplexPair",
});
