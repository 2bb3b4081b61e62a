// The libraries that copy a part of Node have that part's types.
declare module "core-js-pure/stable/url/index.js" {
  export default URL;
}
declare module "core-js-pure/stable/url-search-params/index.js" {
  export default URLSearchParams;
}
declare module "events/events.js" {
  export { EventEmitter as default } from "node:events";
}
declare module "path-browserify" {
  export { posix as default } from "node:path";
}
declare module "buffer/index.js" {
  export { Buffer, kMaxLength } from "node:buffer";
}
declare module "string_decoder/lib/string_decoder.js" {
  export { StringDecoder } from "node:string_decoder";
}
declare module "readable-stream/lib/stream.js" {
  export { default } from "node:stream";
}
declare module "@pkgjs/parseargs" {
  export { parseArgs } from "node:util";
}
