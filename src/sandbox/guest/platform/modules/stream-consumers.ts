import { Buffer } from "node:buffer";
import { withMissing } from "gradebox:runtime";
import { USE_BUFFER } from "../../../../base/node/missing.js";

type Chunks = AsyncIterable<string | Uint8Array>;

async function buffer(source: Chunks): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of source) chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks);
}

const text = async (source: Chunks): Promise<string> => (await buffer(source)).toString();
const bytes = async (source: Chunks): Promise<Uint8Array> => new Uint8Array(await buffer(source));

const consumers = {
  buffer,
  bytes,
  text,
  json: async (source: Chunks): Promise<unknown> => JSON.parse(await text(source)),
  arrayBuffer: async (source: Chunks) => (await bytes(source)).buffer,
};

export default withMissing("stream/consumers", consumers, { [USE_BUFFER]: "blob" });
