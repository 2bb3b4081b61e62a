import Stream from "readable-stream/lib/stream.js";
import { withMissing } from "../../../../base/node/missing.js";

export default withMissing("stream", Stream, {
  "Use two PassThrough streams.": "duplexPair",
});
