import * as library from "node-inspect-extracted";

export default library;
